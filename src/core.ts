export * from './core/index'
export { loadLandscape } from './formats/loadFiles'
