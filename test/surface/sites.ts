import { BoxGeometry, Group, Mesh, MeshBasicMaterial, PlaneGeometry } from 'three'
import { createLandscape } from '../../src/core'
import { readSurface } from '../../src/features/surface/SurfaceCopy'
import { square } from '../core/support'

export function named(name, geometry, material = new MeshBasicMaterial()) {
  return Object.assign(new Mesh(geometry, material), { name })
}

/** A level sheet around a point. */
export const sheet = (width, depth, [x, y, z] = [0, 0, 0], cells = 1) =>
  new PlaneGeometry(width, depth, cells, cells).rotateX(-Math.PI / 2).translate(x, y, z)

/** A box around the origin, from one height to another. */
export const block = (side, from, to) => new BoxGeometry(side, to - from, side).translate(0, (from + to) / 2, 0)

export const siteOf = (...meshes) => new Group().add(...meshes)

/** The plants of one plant, named p, on an object. */
export function plantsOn(object, plant = {}, layer = {}) {
  const layers = [{ ...layer, plants: [{ name: 'p', density: 10, ...plant }] }]
  return createLandscape({ layers }, { surface: readSurface(object) }).plantsIn('p', square(50))
}
