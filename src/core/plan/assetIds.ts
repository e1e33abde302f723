import type { AssetId, Assets } from './Plan'

const ids = new WeakMap<object, AssetId>()
let nextId = 1

/** The same object always gets the same id, so that tiles built from it stay valid from one plan to the next. */
export function addAsset(assets: Assets, asset: object, onFirstUse?: () => void): AssetId {
  let id = ids.get(asset)
  if (id === undefined) {
    onFirstUse?.()
    ids.set(asset, (id = nextId++))
  }
  assets.set(id, asset)
  return id
}
