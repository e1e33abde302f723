import { Foliage, GrassLayer } from 'sward'
import { SPECIES } from './ecosystemSpecies.js'
import { Stage } from './Stage.jsx'

/** The default hills with grass and six species, each with its defaults. */
export async function measureEcosystem() {
  const children = [<GrassLayer key="grass" />, ...SPECIES.map((type) => <Foliage key={type} type={type} />)]
  const rows = []
  const screenshots = {}

  for (const shadows of [false, true]) {
    const stage = await Stage.open({ children, shadows })
    const { triangles, draws } = await stage.countFrame()
    const light = shadows ? 'with shadows' : 'without shadows'
    rows.push(
      { name: `triangles ${light}`, sward: triangles, atMost: 600_000 },
      { name: `draws ${light}`, sward: draws, atMost: 150 },
      { name: `bytes allocated ${light}`, sward: stage.counter.read().bytes },
    )
    screenshots[light.replace(' ', '-')] = stage.screenshot()
    stage.close()
  }
  return { rows, screenshots }
}
