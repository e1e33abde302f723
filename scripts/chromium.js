import { spawnSync } from 'node:child_process'
import { accessSync, constants, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { delimiter, dirname, join, resolve } from 'node:path'
import { chromium } from 'playwright'

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe']

const FLAGS = [
  // Software WebGL draws the same pixels with or without a GPU.
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  // So does software WebGPU. Without the two Vulkan flags, it loses its device as soon as it draws on a canvas.
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]

/** These save work that tests do not check. The benchmark measures some of it, and so runs without them. */
const TEST_FLAGS = [
  // Software WebGL compiles a program to machine code at its first draw. With one cache for all programs, it knows
  // a shader that an earlier test compiled in the same context.
  '--enable-angle-features=preferGlobalPipelineCache',
  '--gpu-program-cache-size-kb=262144',
  // Chromium paints the page around a canvas far sooner by itself than through a simulated GPU. A WebGPU canvas is
  // then blank in screenshots and to `drawImage`, so tests read it with `toDataURL`.
  '--disable-gpu-compositing',
  '--disable-gpu-rasterization',
]

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

function onPath(command) {
  return (process.env.PATH ?? '').split(delimiter).map((folder) => resolve(folder, command))
}

/** The browser named by CHROME, else one on PATH, else Playwright's own; undefined when there is none. */
function findChromium() {
  const named = process.env.CHROME
  if (!named) return [...COMMANDS.flatMap(onPath), chromium.executablePath()].find(isProgram)

  const found = [resolve(named), ...onPath(named)].find(isProgram)
  if (!found)
    throw new Error(`CHROME is "${named}", which is not a program. Point it at Chrome or Chromium, or unset it.`)
  return found
}

function succeeds(command, ...args) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  return spawnSync(command, args, { stdio: 'inherit', env }).status === 0
}

/** Installs a browser unless there is one already. */
export function ensureChromium() {
  if (findChromium()) return

  console.log("No Chrome or Chromium is named by CHROME or found on PATH. Downloading Playwright's.")
  const isRoot = process.getuid?.() === 0
  const cli = join(dirname(createRequire(import.meta.url).resolve('playwright/package.json')), 'cli.js')
  if (succeeds(process.execPath, cli, 'install', '--no-shell', 'chromium')) {
    // A bare Linux image lacks the libraries that the download links against.
    if (isRoot && process.platform === 'linux') succeeds(process.execPath, cli, 'install-deps', 'chromium')
  } else if (isRoot) {
    console.log("The download failed. Installing Debian's chromium package.")
    succeeds('apt-get', 'update')
    succeeds('apt-get', 'install', '--yes', '--no-install-recommends', 'chromium')
  }

  if (!findChromium()) {
    throw new Error('Could not install a browser. Install Chrome or Chromium, and put it on PATH or name it in CHROME.')
  }
}

/** Options for Playwright's `chromium.launch`. */
export function launchOptions() {
  return { executablePath: findChromium(), args: FLAGS }
}

/** The same options for a browser that runs tests. */
export function testLaunchOptions() {
  return { ...launchOptions(), args: [...FLAGS, ...TEST_FLAGS] }
}
