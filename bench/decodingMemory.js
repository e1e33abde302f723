import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { loadLandscape } from 'sward/core'
import { heightmapFiles, SIDES } from './heightmapFiles.js'

/** A child's peak starts at its parent's memory, so a small process stands between them. */
const RELAY = "child_process.execFileSync(process.execPath, ['--eval', process.argv[1]], { stdio: 'inherit' })"

/** Runs in a process of its own, since a process's peak memory never falls. */
export async function decodeOnce(warmUpPath, path) {
  await loadLandscape({ heightmap: readFileSync(warmUpPath) })
  const heightmap = readFileSync(path)
  const before = process.memoryUsage.rss()
  await loadLandscape({ heightmap })
  return process.resourceUsage().maxRSS * 1024 - before
}

/** The most memory that turning a file into ground takes, beyond the file itself and the decoder's code. */
export function measureDecodingMemory() {
  const [warmUpPath, path] = ['warm-up', 'heightmap'].map((name) => fileURLToPath(new URL(name, import.meta.url)))
  const warmUps = new Map(heightmapFiles(65))
  const call = `decodeOnce(...${JSON.stringify([warmUpPath, path])})`
  const script = `import(${JSON.stringify(import.meta.url)}).then(({ decodeOnce }) => ${call}).then(console.log)`
  const rows = []
  for (const side of SIDES) {
    for (const [format, bytes] of heightmapFiles(side)) {
      writeFileSync(warmUpPath, warmUps.get(format))
      writeFileSync(path, bytes)
      const peak = Number(execFileSync(process.execPath, ['--eval', RELAY, script]))
      rows.push({ name: `${format}, ${side}²: peak bytes a pixel`, sward: peak / side ** 2, digits: 1 })
    }
  }
  return { rows }
}
