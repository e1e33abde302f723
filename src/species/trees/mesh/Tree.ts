import type { TreeSize } from '../../../core/species'
import type { CrownLight } from '../shape/CrownLight'
import type { Atlas } from '../texture/atlas'
import type { TreeForm, TreeRecipe } from '../TreeRecipe'

/** What every level of one variant is meshed from. */
export interface Tree {
  recipe: TreeRecipe
  form: TreeForm
  size: TreeSize
  light: CrownLight
  atlas: Atlas
}
