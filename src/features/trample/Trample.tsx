import { useThree } from '@react-three/fiber'
import { useEffect, useLayoutEffect, useState } from 'react'
import { Group } from 'three'
import { between, fields, validate } from '../../core/description/fields'
import { TrailMap } from './TrailMap'
import { treadingByCanvas, type TrampleProps, type Trampler } from './Treading'

export const trampleSchema = fields({
  radius: between(0, 40, 'metres'),
  strength: between(0, 1),
  recovery: between(0.01, 600, 'seconds'),
})

/** As a child of any moving object, inside a `<Terrain>` or not: parts the plants around it and leaves a trail. */
export function Trample({ radius = 0.6, strength = 1, recovery = 4 }: TrampleProps) {
  validate(trampleSchema, { radius, strength, recovery }, '<Trample>')
  const gl = useThree((state) => state.gl)
  const invalidate = useThree((state) => state.invalidate)
  const [trampler] = useState<Trampler>(() => ({ object: new Group(), radius, strength, recovery }))

  useLayoutEffect(() => {
    Object.assign(trampler, { radius, strength: radius > 0 ? strength : 0, recovery })
    invalidate()
  }, [trampler, radius, strength, recovery, invalidate])

  useEffect(() => {
    const tramplers = treadingByCanvas.get(gl)?.tramplers ?? []
    treadingByCanvas.set(gl, { tramplers, createTrails: (field) => new TrailMap(field, tramplers) })
    tramplers.push(trampler)
    return () => {
      tramplers.splice(tramplers.indexOf(trampler), 1)
      invalidate()
    }
  }, [gl, trampler, invalidate])

  return <primitive object={trampler.object} />
}
