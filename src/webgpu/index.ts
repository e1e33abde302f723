export * from '../index'
// These take the place of the exports of the same names.
export { Terrain } from './Terrain'
