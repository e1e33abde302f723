import { onTestFinished } from 'vitest'

/** Runs a module in a frame of its own. Like a tab, it has its own window and shares the storage. */
export function openPage(module: string, width: number, height: number): HTMLIFrameElement {
  const frame = document.createElement('iframe')
  frame.style.cssText = `position: fixed; left: 0; top: 0; width: ${width}px; height: ${height}px; border: 0`
  // Vitest rewrites dynamic imports to go through its runner.
  frame.srcdoc = `<body style="margin: 0"><script>__vitest_browser_runner__ = parent.__vitest_browser_runner__</script>
    <script type="module" src="${module}"></script>`
  onTestFinished(() => frame.remove())
  return document.body.appendChild(frame)
}
