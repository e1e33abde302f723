import { bankWidth } from './Banks'
import { heightsBeside, smoothAlong, type HeightAt, type Route } from './stations'

/** Sets the banks of a course whose heights are known: as wide as `given`, or else as their height calls for. */
export function planBanks(route: Route, given: number | undefined, heightAt: HeightAt, cell: number): void {
  const { y, radius, bank } = route.course
  if (given !== undefined) return void bank.fill(given)
  const widths = y.map((height, station) => {
    const [left, right] = heightsBeside(route, station, radius[station], heightAt)
    return bankWidth(Math.max(Math.abs(left - height), Math.abs(right - height)), cell)
  })
  bank.set(smoothAlong(route, widths, 6 * route.step))
}
