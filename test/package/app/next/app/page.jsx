import { createLandscape } from 'sward/core'
import { Meadow } from '../../Meadow.jsx'

export default async function Page({ searchParams }) {
  return (
    <main>
      <Meadow heightmap={(await searchParams).heightmap} />
      <output>{createLandscape({ height: 7 }).heightAt(0, 0)}</output>
    </main>
  )
}
