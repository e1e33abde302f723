import { after, listen, type GlCounter, type GlCounts } from './countGlCalls'

export interface GpuCounter extends GlCounter {
  /** A device with WebGPU's default limits, for WebGPURenderer's `device` parameter. */
  requestDevice(): Promise<GPUDevice>
}

/** Both kinds of indirect draw begin with the count of vertices and the count of instances. */
const COUNTS_BYTES = 8

function texelBytes(format: string): number {
  if (/depth|rgb10|rg11|rgb9/.test(format)) return 4
  const [, channels, bits] = /^([rgba]+)(\d+)/.exec(format) ?? []
  // A compressed format takes at most a byte for a texel.
  return channels ? (channels.length * bits) / 8 : 1
}

function textureBytes({ width, height, depthOrArrayLayers, mipLevelCount, sampleCount, format }: GPUTexture) {
  let texels = 0
  for (let level = 0; level < mipLevelCount; level++)
    texels += Math.max(width >> level, 1) * Math.max(height >> level, 1)
  return texels * depthOrArrayLayers * sampleCount * texelBytes(format)
}

/**
 * Counts what is asked of a WebGPU device, as `countGlCalls` does for WebGL. `links` counts pipelines, and `programs`
 * stays 0, since WebGPU has no call that frees one. The triangles of an indirect draw have to be read back from the
 * GPU, so they are counted only inside `during`.
 */
export function countGpuCalls(): GpuCounter {
  const totals = { draws: 0, triangles: 0, links: 0, uploadedBytes: 0 }
  const live = { buffers: new Map(), textures: new Map() }
  const topologies = new WeakMap()
  /** The counts of indirect draws that are being read back. It is undefined outside `during`. */
  let readings: { buffer: GPUBuffer; topology: string }[] | undefined

  function addTriangles(topology, vertices, instances = 1) {
    if (topology === 'triangle-list') totals.triangles += Math.floor(vertices / 3) * instances
    if (topology === 'triangle-strip') totals.triangles += Math.max(vertices - 2, 0) * instances
  }

  function watchPass(device, encoder, pass) {
    const indirectDraws = []
    let topology
    function draw(vertices, instances) {
      totals.draws++
      addTriangles(topology, vertices, instances)
    }
    function drawIndirect(source, offset) {
      totals.draws++
      if (readings) indirectDraws.push({ source, offset, topology })
    }
    // A later compute pass may write other counts to the same place, so they are copied as soon as this pass ends.
    function copyCounts() {
      for (const { source, offset, topology } of indirectDraws) {
        const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ
        const buffer = GPUDevice.prototype.createBuffer.call(device, { size: COUNTS_BYTES, usage })
        encoder.copyBufferToBuffer(source, offset, buffer, 0, COUNTS_BYTES)
        readings.push({ buffer, topology })
      }
    }
    after(pass, {
      setPipeline: (pipeline) => (topology = topologies.get(pipeline)),
      draw,
      drawIndexed: draw,
      drawIndirect,
      drawIndexedIndirect: drawIndirect,
      end: copyCounts,
    })
  }

  function watchLifetime(objects, object, bytes) {
    objects.set(object, bytes)
    after(object, { destroy: () => objects.delete(object) })
  }

  function watchDevice(device) {
    listen(device, 'createCommandEncoder', (encoder) =>
      listen(encoder, 'beginRenderPass', (pass) => watchPass(device, encoder, pass)),
    )
    listen(device, 'createBuffer', (buffer, [{ mappedAtCreation }]) => {
      watchLifetime(live.buffers, buffer, buffer.size)
      if (mappedAtCreation) totals.uploadedBytes += buffer.size
    })
    listen(device, 'createTexture', (texture) => watchLifetime(live.textures, texture, textureBytes(texture)))
    for (const kind of ['RenderPipeline', 'RenderPipelineAsync', 'ComputePipeline', 'ComputePipelineAsync'])
      listen(device, `create${kind}`, (made, [{ primitive }]) => {
        totals.links++
        const topology = primitive?.topology ?? 'triangle-list'
        if (made instanceof Promise)
          made.then(
            (pipeline) => topologies.set(pipeline, topology),
            // Three reports the failure.
            () => {},
          )
        else topologies.set(made, topology)
      })

    function uploadTexels({ texture }, size) {
      const [width, height = 1, depth = 1] = Array.isArray(size)
        ? size
        : [size.width, size.height, size.depthOrArrayLayers]
      totals.uploadedBytes += width * height * depth * texelBytes(texture.format)
    }
    after(device.queue, {
      writeBuffer(_buffer, _offset, data, start = 0, length?) {
        const elementBytes = data.BYTES_PER_ELEMENT ?? 1
        totals.uploadedBytes += length === undefined ? data.byteLength - start * elementBytes : length * elementBytes
      },
      writeTexture: (target, _data, _layout, size) => uploadTexels(target, size),
      copyExternalImageToTexture: (_source, target, size) => uploadTexels(target, size),
    })
  }

  async function requestDevice() {
    const adapter = await navigator.gpu?.requestAdapter()
    if (!adapter) throw new Error('This browser has no WebGPU. Name a recent Chrome or Chromium in CHROME.')
    const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features] })
    watchDevice(device)
    return device
  }

  function read(): GlCounts {
    const bytes = [...live.buffers.values(), ...live.textures.values()].reduce((sum, size) => sum + size, 0)
    return { ...totals, bytes, buffers: live.buffers.size, textures: live.textures.size, programs: 0 }
  }

  async function during(action) {
    const before = read()
    const taken = (readings = [])
    try {
      await action()
    } finally {
      readings = undefined
    }
    await Promise.all(
      taken.map(async ({ buffer, topology }) => {
        await buffer.mapAsync(GPUMapMode.READ)
        addTriangles(topology, ...new Uint32Array(buffer.getMappedRange()))
        buffer.destroy()
      }),
    )
    return Object.fromEntries(Object.entries(read()).map(([name, count]) => [name, count - before[name]]))
  }

  return { read, during, requestDevice }
}
