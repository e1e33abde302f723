import { between, optionalFields, ordered } from './fields'

export const ruleSchema = optionalFields({
  height: ordered(between(-Infinity, Infinity, 'metres')),
  slope: ordered(between(0, 180, 'degrees')),
  feather: optionalFields({
    height: between(0, 1e7, 'metres'),
    slope: between(0, 180, 'degrees'),
  }),
})
