import { execFile } from 'node:child_process'
import { cp, readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'

const checkout = fileURLToPath(new URL('../..', import.meta.url))

const APP_PACKAGES = [
  '@react-three/drei',
  '@react-three/fiber',
  '@types/react',
  '@types/three',
  'leva',
  'react',
  'react-dom',
  'three',
  'typescript',
  'vite',
]

// Left in, npm's and vitest's variables would tell the children that they run in the checkout, under test.
const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|NODE_PATH|VITEST.*|npm_config_local_prefix)$/.test(name)),
)

/** Runs a command as a user would, and gives what it printed. If it fails, the error holds all its output. */
export async function run(cwd: string, [command, ...args]: string[], env = {}): Promise<string> {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env: { ...userEnv, ...env } }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`)
  })
  return stdout
}

/** Packs Sward and installs it in a copy of `app`, beside the checkout's versions of its peers. Gives the tarball. */
export async function installApp(folder: string): Promise<string> {
  await run(checkout, ['npm', 'pack', '--pack-destination', folder])
  const [tarball] = await readdir(folder)

  const dependencies = { sward: `file:${tarball}` }
  for (const name of APP_PACKAGES) {
    dependencies[name] = JSON.parse(await readFile(join(checkout, 'node_modules', name, 'package.json'))).version
  }
  await cp(join(checkout, 'test/package/app'), folder, { recursive: true })
  await writeFile(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module', dependencies }))
  await run(folder, ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund'])
  return join(folder, tarball)
}
