import { CircleGeometry, Group, Mesh, MeshStandardMaterial, PlaneGeometry } from 'three'

const sheets = {
  meadow: new PlaneGeometry(400, 400),
  lawn: new PlaneGeometry(30, 50),
  path: new PlaneGeometry(2.2, 260),
  beds: new CircleGeometry(2.8),
}
const meshes = Object.entries(sheets).map(([name, sheet], level) => {
  const geometry = sheet.rotateX(-Math.PI / 2).translate(0, 0.04 * level, 0)
  return Object.assign(new Mesh(geometry, new MeshStandardMaterial()), { name })
})
const site = new Group().add(...meshes)

/** Four named sheets, as a stand-in for the story's glTF. For a file, return useGLTF('/garden.glb').scene. */
export const useGardenSite = () => site
