import type { Object3D } from 'three'

export type ObjectOrRef = Object3D | { readonly current: Object3D | null | undefined } | null

export function resolveObject(source: ObjectOrRef | undefined): Object3D | null {
  return (source && ('isObject3D' in source ? source : source.current)) ?? null
}
