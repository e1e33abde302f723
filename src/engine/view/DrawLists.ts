import type { CameraView } from './CameraView'

/** One draw list for each view. A list is made when its view first draws, and is freed with that view. */
export class DrawLists<List extends { dispose(): void }> {
  readonly all: List[] = []
  private readonly byView = new Map<CameraView, { list: List; dispose(): void }>()

  constructor(private readonly create: (view: CameraView) => List) {}

  of(view: CameraView): List {
    return this.byView.get(view)?.list ?? this.add(view)
  }

  dispose(): void {
    for (const { dispose } of this.byView.values()) dispose()
  }

  private add(view: CameraView): List {
    const list = this.create(view)
    const dispose = () => {
      view.disposers.delete(dispose)
      this.byView.delete(view)
      this.all.splice(this.all.indexOf(list), 1)
      list.dispose()
    }
    view.disposers.add(dispose)
    this.byView.set(view, { list, dispose })
    this.all.push(list)
    return list
  }
}
