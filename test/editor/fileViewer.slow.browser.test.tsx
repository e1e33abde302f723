import { advance } from '@react-three/fiber'
import { fireEvent, screen } from '@testing-library/react'
import { createLandscape } from 'sward/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { FileViewer } from '../../stories/editor/FileViewer'
import { mountStory } from '../support/mountStory'
import { captureConsoleErrors } from '../support/mountTerrain'
import { skipWithoutSharedData } from '../support/sharedData'
import { skipDraws } from '../support/skipDraws'

/** Each is a terrain to build, so these are one of each kind; `previewFiles.browser.test.ts` reads them all. */
const SAMPLES = [
  ['heightmaps/raw16le-256.r16'],
  ['masks/grass-density-256.png'],
  ['cards/grassbushcc008.png'],
  ['ember/moraf-2008-02-21.terrain'],
  ['nel/ceiling_capped.vegetdesc'],
  ['models/draco-ground.glb'],
  ['models/kenney/Textures/colormap.png', 'models/kenney/grass.glb'],
]

const sample = async (path) => new File([await (await fetch(`/shared/${path}`)).blob()], path.split('/').at(-1))

function mountViewer() {
  const errors = captureConsoleErrors()
  onTestFinished(skipDraws().restore)
  const { container, started, state } = mountStory(<FileViewer />, {
    style: { width: 64, height: 36 },
    gl: { antialias: false },
  })

  /** Waits for the progress bar to come and go, and gives the error or the terrain. */
  async function outcome() {
    expect(screen.getByRole('progressbar')).toBeTruthy()
    await vi.waitUntil(
      () => {
        // Not awaited: the viewer may replace this terrain meanwhile.
        void started().at(-1)?.settling.wait()
        return !screen.queryByRole('progressbar')
      },
      { timeout: 30_000 },
    )
    if (state()) advance(0, false, state())
    const engine = started().at(-1)
    return { error: screen.queryByRole('alert')?.textContent, engine, plants: engine?.renderer?.stats().totals.plants }
  }
  function drop(...files) {
    const dataTransfer = new DataTransfer()
    for (const file of files) dataTransfer.items.add(file)
    fireEvent(container.firstChild, new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }))
    return outcome()
  }
  return { drop, outcome, errors }
}

test('each kind of sample is planted', { timeout: 300_000 }, async (context) => {
  skipWithoutSharedData(context)
  const { drop, errors } = mountViewer()
  const engines = new Set()
  for (const paths of SAMPLES) {
    const { error, plants, engine } = await drop(...(await Promise.all(paths.map(sample))))
    expect(error, paths[0]).toBeUndefined()
    expect(plants, paths[0]).toBeGreaterThan(0)
    engines.add(engine)
  }
  expect([engines.size, errors]).toEqual([SAMPLES.length, []])
})

test('an error that asks for an encoding can be answered', async (context) => {
  skipWithoutSharedData(context)
  const { drop, outcome } = mountViewer()
  expect((await drop(await sample('heightmaps/terrarium-grand-canyon.png'))).error).toMatch(/encoding="terrarium"/)
  fireEvent.change(screen.getByLabelText('encoding'), { target: { value: 'terrarium' } })
  expect((await outcome()).error).toBeUndefined()
  expect(screen.getByText(/715\.17 to 2488\.95/)).toBeTruthy()
})

test('a landscape takes its edits, and a bad file is told as text and leaves it on screen', async () => {
  const { drop } = mountViewer()
  const landscape = createLandscape({ height: 2, size: 30, layers: [{ plants: [{ type: 'rock' }] }] })
  await drop(new File([JSON.stringify(landscape.toJSON())], 'yard.JSON'))
  landscape.paint({ mode: 'raise', at: [0, 0], radius: 3 })
  await drop(new File([landscape.saveEdits()], 'yard.swed'))
  expect((await drop(new File(['{ "<b>x</b>": 1 }'], 'bad.json'))).error).toContain('<b>x</b>')
  const { error, engine } = await drop(new File(['junk'], 'bad.swed'))
  expect(error).toMatch(/not an edits file/)
  expect(engine.current().landscape.heightAt(0, 0)).toBe(landscape.heightAt(0, 0))
})
