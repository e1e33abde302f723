import * as v from 'valibot'
import { has } from '../core/description/fields'

export const objectOrRef = v.custom((input) => {
  const object = has(input, 'current') ? ((input as { current: unknown }).current ?? null) : input
  return object === null || has(object, 'isObject3D')
}, 'use an Object3D, a ref to one, or null')
