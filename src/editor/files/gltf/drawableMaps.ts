import { Texture, type DataTexture, type Material, type MeshStandardMaterial } from 'three'

/** Three's exporter redraws these maps with `drawImage`, which refuses the image of a `DataTexture`. */
const REDRAWN_MAPS = ['normalMap', 'roughnessMap', 'metalnessMap'] as const

function onCanvas(map: DataTexture): Texture {
  const { data, width, height } = map.image
  const channels = data!.length / (width * height)
  const pixels = new ImageData(width, height)
  const scale = data instanceof Float32Array ? 255 : 1
  // These maps have no use for alpha, and a canvas would multiply their values by it.
  pixels.data.fill(255)
  for (let texel = 0; texel < width * height; texel++)
    for (let channel = 0; channel < Math.min(channels, 3); channel++)
      pixels.data[4 * texel + channel] = scale * data![channels * texel + channel]
  const canvas = new OffscreenCanvas(width, height)
  canvas.getContext('2d')!.putImageData(pixels, 0, 0)
  return Object.assign(new Texture().copy(map), { source: new Texture(canvas).source, mipmaps: [] })
}

/** Returns a copy of a material that three's exporter can write, or the material itself if it needs no change. */
export function withDrawableMaps(material: Material): Material {
  const maps = material as MeshStandardMaterial
  const names = REDRAWN_MAPS.filter((name) => maps[name] && 'isDataTexture' in maps[name])
  if (names.length === 0) return material
  const copy = maps.clone()
  for (const name of names) copy[name] = onCanvas(maps[name] as DataTexture)
  return copy
}
