export * from './core/index'
export { loadLandscape } from './formats/loadLandscape'
