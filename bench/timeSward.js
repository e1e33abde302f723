const OBJECT_HOOKS = ['onBeforeRender', 'onBeforeShadow', 'onAfterShadow']

/**
 * Adds up the milliseconds that a stage's frames spend in Sward: in its `useFrame`s, and in the hooks that three calls on
 * its objects. That includes the uploads and compute passes that those start, but not three's own drawing.
 */
export function timeSward(stage) {
  const { scene, internal } = stage.store.getState()
  const wrappers = new WeakSet()
  let depth = 0

  function wrap(object, method) {
    const original = object[method]
    if (wrappers.has(original)) return
    object[method] = function (...args) {
      const start = performance.now()
      depth++
      original.apply(this, args)
      if (--depth === 0) clock.total += performance.now() - start
    }
    wrappers.add(object[method])
  }

  const clock = {
    total: 0,
    /** Call it before each frame, since streaming may add meshes. */
    watchNewHooks() {
      for (const { ref } of internal.subscribers) wrap(ref, 'current')
      scene.traverse((object) => {
        if (object.isLOD) wrap(object, 'update')
        for (const hook of OBJECT_HOOKS) if (Object.hasOwn(object, hook)) wrap(object, hook)
      })
    },
  }
  return clock
}
