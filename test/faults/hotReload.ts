// Import this before React's renderers: as they load, they hand their hot-reloading functions to the hook.

const renderers = []
const roots = new Map()

globalThis.__REACT_DEVTOOLS_GLOBAL_HOOK__ = {
  supportsFiber: true,
  inject: (renderer) => renderers.push(renderer) - 1,
  onCommitFiberRoot: (id, root) => roots.set(root, renderers[id]),
}

/** As saving their files would. An edit to a component's hooks `remounts` it. Returns how many renders followed. */
export function hotReload(components, { remounts }) {
  const families = new Map()
  let renders = 0
  for (const Old of components) {
    const family = { current: (props) => (renders++, Old(props)) }
    families.set(Old, family).set(family.current, family)
  }
  const [all, none] = [new Set(families.values()), new Set()]
  for (const [root, renderer] of roots) {
    renderer.setRefreshHandler((type) => families.get(type))
    renderer.scheduleRefresh(root, { updatedFamilies: remounts ? none : all, staleFamilies: remounts ? all : none })
  }
  return renders
}
