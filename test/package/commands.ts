import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { promisify } from 'node:util'

// Left in, npm's and vitest's variables would tell the children that they run in the checkout, under test.
const INHERITED = /^(NODE_ENV|NODE_PATH|TEST|MODE|DEV|PROD|SSR|BASE_URL|VITEST.*|npm_config_local_prefix)$/
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
  NEXT_TELEMETRY_DISABLED: '1',
  NO_COLOR: '1',
}

/** Runs a command as a user would, and gives what it printed. If it fails, the error holds all its output. */
export async function run(cwd: string, [command, ...args]: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`)
  })
  return stdout
}

/** Starts one of the app's programs, and waits until it prints the address that it serves. */
export async function serve(cwd: string, [program, ...args]: string[]) {
  const child = spawn(process.execPath, [`node_modules/.bin/${program}`, ...args], { cwd, env })
  const exit = once(child, 'exit')
  let output = ''
  const url = await new Promise<string>((resolve, reject) => {
    child.stderr.on('data', (text) => (output += text))
    child.stdout.on('data', (text) => {
      const address = /(http:\/\/127\.0\.0\.1:\d+)\D/.exec((output += text))
      if (address) resolve(address[1])
    })
    exit.then(() => reject(new Error(`${program} stopped:\n${output}`)))
  })
  return { url, stop: () => child.kill() && exit }
}
