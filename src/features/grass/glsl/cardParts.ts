import { Uniform, Vector2 } from 'three'
import type { PlantShaderParts } from '../../../backends/glsl/PlantShaderParts'
import type { CardAtlas } from '../cards/CardAtlas'
import fragment from './cards.frag.glsl?raw'
import vertex from './cards.vert.glsl?raw'

/** What cards add to the parts that all grass shares. */
export function cardParts(cardAtlas: CardAtlas): Omit<PlantShaderParts, 'defines'> {
  const uniforms = {
    cardMap: new Uniform(cardAtlas.texture),
    cardOutlines: new Uniform(cardAtlas.outlines),
    cardAtlas: new Uniform(new Vector2(...cardAtlas.atlas)),
  }
  return { name: 'cards', vertex, fragment, uniforms, cutoff: 0.5 }
}
