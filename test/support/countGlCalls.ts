import { texelBytes } from './texelBytes'

export interface GlCounts {
  /** Draws so far. A multi-draw counts once for each of its parts. */
  draws: number
  triangles: number
  /** Programs linked so far. */
  links: number
  /** Bytes sent to buffers and textures so far. */
  uploadedBytes: number
  /** Bytes now allocated to buffers, textures and renderbuffers, whether they are used or not. */
  bytes: number
  /** Objects now alive. */
  buffers: number
  textures: number
  programs: number
}

export interface GlCounter {
  read(): GlCounts
  /** How much each count changes while `action` runs. */
  during(action: () => unknown): Promise<GlCounts>
}

const GL = WebGL2RenderingContext

const BUFFER_BINDINGS = {
  [GL.ARRAY_BUFFER]: GL.ARRAY_BUFFER_BINDING,
  [GL.ELEMENT_ARRAY_BUFFER]: GL.ELEMENT_ARRAY_BUFFER_BINDING,
  [GL.UNIFORM_BUFFER]: GL.UNIFORM_BUFFER_BINDING,
  [GL.COPY_READ_BUFFER]: GL.COPY_READ_BUFFER_BINDING,
  [GL.COPY_WRITE_BUFFER]: GL.COPY_WRITE_BUFFER_BINDING,
  [GL.PIXEL_PACK_BUFFER]: GL.PIXEL_PACK_BUFFER_BINDING,
  [GL.PIXEL_UNPACK_BUFFER]: GL.PIXEL_UNPACK_BUFFER_BINDING,
  [GL.TRANSFORM_FEEDBACK_BUFFER]: GL.TRANSFORM_FEEDBACK_BUFFER_BINDING,
}
const TEXTURE_BINDINGS = {
  [GL.TEXTURE_2D]: GL.TEXTURE_BINDING_2D,
  [GL.TEXTURE_2D_ARRAY]: GL.TEXTURE_BINDING_2D_ARRAY,
  [GL.TEXTURE_3D]: GL.TEXTURE_BINDING_3D,
}

/**
 * Counts what is asked of a canvas's WebGL context, whatever three or Sward report of themselves.
 * Call it before the renderer is made:
 *
 *     <Canvas gl={(props) => ((counter = countGlCalls(props.canvas)), new WebGLRenderer(props))} />
 */
export function countGlCalls(canvas: HTMLCanvasElement | OffscreenCanvas): GlCounter {
  const totals = { draws: 0, triangles: 0, links: 0, uploadedBytes: 0 }
  // Each live object maps to the bytes of its images, by face and level.
  const live = { Buffer: new Map(), Texture: new Map(), Renderbuffer: new Map(), Program: new Map() }

  afterFirstResult(canvas, 'getContext', (gl) => {
    watchDraws(gl, totals)
    watchLifetimes(gl, live)
    watchBuffers(gl, live, totals)
    watchTextures(gl, live, totals)
    after(gl, { linkProgram: () => totals.links++ })
  })
  canvas.addEventListener('webglcontextlost', () => Object.values(live).forEach((objects) => objects.clear()))

  function read() {
    const images = Object.values(live).flatMap((objects) => [...objects.values()].flatMap(Object.values))
    const bytes = images.reduce((sum, size) => sum + size, 0)
    return { ...totals, bytes, buffers: live.Buffer.size, textures: live.Texture.size, programs: live.Program.size }
  }

  async function during(action) {
    const before = read()
    await action()
    return Object.fromEntries(Object.entries(read()).map(([name, count]) => [name, count - before[name]]))
  }

  return { read, during }
}

/** Replaces a method with one that also tells `listener` of its result and arguments. */
export function listen(object, method, listener) {
  const original = object[method].bind(object)
  object[method] = (...args) => {
    const result = original(...args)
    listener(result, args)
    return result
  }
}

export function after(object, listeners) {
  for (const [method, listener] of Object.entries(listeners)) listen(object, method, (_, args) => listener(...args))
}

/** For getters that hand out the same object again and again. */
function afterFirstResult(object, method, listener) {
  const seen = new Set([null])
  listen(object, method, (result) => {
    if (!seen.has(result)) listener(result)
    seen.add(result)
  })
}

function watchDraws(gl, totals) {
  function draw(mode, vertices, instances = 1) {
    totals.draws++
    if (mode === GL.TRIANGLES) totals.triangles += Math.floor(vertices / 3) * instances
    if (mode === GL.TRIANGLE_STRIP || mode === GL.TRIANGLE_FAN)
      totals.triangles += Math.max(vertices - 2, 0) * instances
  }
  function drawMany(mode, counts, countsStart, parts, instances, instancesStart) {
    for (let i = 0; i < parts; i++) draw(mode, counts[countsStart + i], instances?.[instancesStart + i])
  }

  after(gl, {
    drawArrays: (mode, _first, count) => draw(mode, count),
    drawArraysInstanced: (mode, _first, count, instances) => draw(mode, count, instances),
    drawElements: (mode, count) => draw(mode, count),
    drawElementsInstanced: (mode, count, _type, _offset, instances) => draw(mode, count, instances),
    drawRangeElements: (mode, _start, _end, count) => draw(mode, count),
  })
  afterFirstResult(gl, 'getExtension', (extension) => {
    if (!extension.multiDrawArraysWEBGL) return
    after(extension, {
      multiDrawArraysWEBGL: (mode, _firsts, _at, counts, start, parts) => drawMany(mode, counts, start, parts),
      multiDrawElementsWEBGL: (mode, counts, start, _type, _offsets, _at, parts) =>
        drawMany(mode, counts, start, parts),
      multiDrawArraysInstancedWEBGL: (mode, _firsts, _at, counts, start, instances, instancesStart, parts) =>
        drawMany(mode, counts, start, parts, instances, instancesStart),
      multiDrawElementsInstancedWEBGL: (mode, counts, start, _type, _offsets, _at, instances, instancesStart, parts) =>
        drawMany(mode, counts, start, parts, instances, instancesStart),
    })
  })
}

function watchLifetimes(gl, live) {
  for (const [kind, objects] of Object.entries(live)) {
    listen(gl, `create${kind}`, (object) => objects.set(object, {}))
    after(gl, { [`delete${kind}`]: (object) => objects.delete(object) })
  }
}

function allocate(objects, object, image, bytes) {
  if (objects.has(object)) objects.get(object)[image] = bytes
}

function watchBuffers(gl, live, totals) {
  function upload(data, start = 0, length = 0) {
    const elementBytes = data.BYTES_PER_ELEMENT ?? 1
    const bytes = length ? length * elementBytes : data.byteLength - start * elementBytes
    totals.uploadedBytes += bytes
    return bytes
  }

  after(gl, {
    bufferData(target, data, _usage, start, length) {
      const bytes = typeof data === 'number' ? data : upload(data, start, length)
      allocate(live.Buffer, gl.getParameter(BUFFER_BINDINGS[target]), 'whole', bytes)
    },
    bufferSubData: (_target, _offset, data, start, length) => upload(data, start, length),
  })
}

function watchTextures(gl, live, totals) {
  function allocateImage(target, level, bytes) {
    const texture = gl.getParameter(TEXTURE_BINDINGS[target] ?? GL.TEXTURE_BINDING_CUBE_MAP)
    allocate(live.Texture, texture, `${target}/${level}`, bytes)
  }
  function storage(target, levels, format, width, height, depth = target === GL.TEXTURE_CUBE_MAP ? 6 : 1) {
    for (let level = 0; level < levels; level++) {
      const shrink = (side) => Math.max(side >> level, 1)
      const layers = target === GL.TEXTURE_3D ? shrink(depth) : depth
      allocateImage(target, level, shrink(width) * shrink(height) * layers * texelBytes(format))
    }
  }
  function upload(texels, format, type, source) {
    if (source) totals.uploadedBytes += texels * texelBytes(format, type)
  }
  function image(target, level, internalFormat, texels, [format, type, source]) {
    allocateImage(target, level, texels * texelBytes(internalFormat, type))
    upload(texels, format, type, source)
  }
  function renderbuffer(samples, format, width, height) {
    const bytes = Math.max(samples, 1) * width * height * texelBytes(format)
    allocate(live.Renderbuffer, gl.getParameter(GL.RENDERBUFFER_BINDING), 'whole', bytes)
  }
  // The 2D calls have a short form, in which an image, a canvas or a bitmap gives its own size.
  const isShortForm = (rest) => rest.length === 3
  const area = (source) => source.width * source.height

  after(gl, {
    texStorage2D: storage,
    texStorage3D: storage,
    texImage2D: (target, level, format, ...rest) =>
      isShortForm(rest)
        ? image(target, level, format, area(rest[2]), rest)
        : image(target, level, format, rest[0] * rest[1], rest.slice(3)),
    texImage3D: (target, level, format, width, height, depth, _border, ...rest) =>
      image(target, level, format, width * height * depth, rest),
    texSubImage2D: (_target, _level, _x, _y, ...rest) =>
      isShortForm(rest) ? upload(area(rest[2]), ...rest) : upload(rest[0] * rest[1], ...rest.slice(2)),
    texSubImage3D: (_target, _level, _x, _y, _z, width, height, depth, ...rest) =>
      upload(width * height * depth, ...rest),
    renderbufferStorage: (_target, ...rest) => renderbuffer(1, ...rest),
    renderbufferStorageMultisample: (_target, ...rest) => renderbuffer(...rest),
  })
}
