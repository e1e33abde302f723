import { maskFiles, maskSource } from '../../core/description/files'
import type { FileSource, LandscapeDescription, Mask } from '../../core/description/types'
import type { Raster } from '../../core/raster'
import { loadMask } from '../../formats/loadFiles'

/** Loads the mask files that a description names, and keeps each for as long as it is named. */
export class LiveMasks {
  private readonly files = new Map<FileSource, { raster?: Raster; error?: unknown }>()

  /** `onSettled` is called when a file has loaded or failed. */
  constructor(private readonly onSettled: () => void) {}

  /** The number of files that the last description named, loaded or not. */
  get count(): number {
    return this.files.size
  }

  /** Starts to load the files that are new, and returns those that have loaded. */
  set(description: LandscapeDescription): Map<FileSource, Raster> {
    const { files } = this
    const wanted = maskFiles(description)
    const loaded = new Map<FileSource, Raster>()
    for (const source of files.keys()) if (!wanted.has(source)) files.delete(source)
    for (const [source, label] of wanted) {
      const { raster } = files.get(source) ?? this.load(source, label)
      if (raster) loaded.set(source, raster)
    }
    return loaded
  }

  /** Returns the error of a mask whose file has failed to load. */
  errorOf(mask: Mask | undefined): unknown {
    return this.files.get(maskSource(mask) as FileSource)?.error
  }

  private load(source: FileSource, label: string) {
    const file: { raster?: Raster; error?: unknown } = {}
    this.files.set(source, file)
    loadMask(source, label)
      .then(
        (raster) => (file.raster = raster),
        (error) => (file.error = error),
      )
      .then(this.onSettled)
    return file
  }
}
