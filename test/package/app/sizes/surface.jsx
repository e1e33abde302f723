import { Foliage, GrassLayer, Terrain } from 'sward'
import { Mesh, SphereGeometry } from 'three'
import { finish, show } from './show.jsx'

const ball = new Mesh(new SphereGeometry(2))

show(
  <>
    <primitive object={ball} />
    <Terrain surface={ball} onReady={finish}>
      <GrassLayer />
      <Foliage type="fern" />
    </Terrain>
  </>,
)
