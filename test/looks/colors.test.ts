import { expect, test } from 'vitest'
import { parseColor } from '../../src/engine/plants/colors'
import { materialOptionsOf } from '../../src/engine/plants/MaterialOptions'

test.for([0xff0000, '#f00', '#FF0000', 'Red', 'rgb(255, 0, 0)', 'RGB(100%,0%,0%)', 'hsl(0, 100%, 50%)'])(
  '%s is red',
  (value) => expect(parseColor(value, 'it').getHexString()).toBe('ff0000'),
)

test.for(['rde', '#ff00', 'rgb(255 0 0)', 'rgb(0.9, 0.1, 0.1)', 'rgb(255, 0)', 'hsl(0, 100, 50)', 'constructor'])(
  '%s, which three cannot read, is refused',
  (value) => expect(() => parseColor(value, 'the tint')).toThrow(`the tint is "${value}", which is not a colour`),
)

test('a misspelt season is refused without a <Season>', () => {
  expect(() => materialOptionsOf({ season: 'evergren' }, 'fir')).toThrow(/season of "fir" is "evergren". Use 'ever/)
  for (const season of [undefined, false, 'evergreen', 'deciduous', 'gold', 0])
    expect(materialOptionsOf({ season }, 'fir').lighting).toBe('dynamic')
})
