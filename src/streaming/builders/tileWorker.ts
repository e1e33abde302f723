// Run from the source, a worker has all the optional code. In the package it has only what the page has loaded:
// the build makes a separate part of each import that is provided here.
import { footOf } from '../../core/ground/footOf'
import { Mosaic } from '../../core/ground/Mosaic'
import { createMountains } from '../../core/ground/mountains'
import { surfaceGround } from '../../core/ground/SurfaceGround'
import { aspectTerm, curvatureTerm } from '../../core/layers/landformTerms'
import { canopyTerm, nearTerm } from '../../core/layers/plantTerms'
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
  createMountains,
  footOf,
  aspectTerm,
  curvatureTerm,
  canopyTerm,
  nearTerm,
  Roads,
  Waters,
  groundWater,
  Sunlight,
  surfaceGround,
  surface,
})
serveTiles()
