// Run from the source, a worker has all the optional code. In the package it has only what the page has loaded:
// the build makes a separate part of each import that is provided here.
import { Mosaic } from '../../core/ground/Mosaic'
import { surfaceGround } from '../../core/ground/SurfaceGround'
import { provideCode } from '../../core/optionalCode'
import { Roads } from '../../core/roads/Roads'
import { Waters } from '../../core/water/Waters'
import { buildCanopy as canopy } from '../canopy/buildCanopy'
import { buildBlades as blades } from '../jobs/buildBlades'
import { buildInstances as instances } from '../jobs/buildInstances'
import { buildList as list } from '../jobs/buildList'
import { buildTrees as trees } from '../jobs/buildTrees'
import { Sunlight } from '../sun/Sunlight'
import { buildSurfaceTile as surface } from '../surface/buildSurfaceTile'
import { groundWater } from '../water/groundWater'
import { serveTiles } from './tileService'

provideCode({
  blades,
  canopy,
  instances,
  trees,
  list,
  Mosaic,
  Roads,
  Waters,
  groundWater,
  Sunlight,
  surfaceGround,
  surface,
})
serveTiles()
