export * from '../index'
// These take the place of the exports of the same names.
export { Foliage } from './Foliage'
export { GrassLayer } from './GrassLayer'
export { Terrain } from './Terrain'
