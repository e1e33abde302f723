import { inject, type TestContext } from 'vitest'

declare module 'vitest' {
  interface ProvidedContext {
    hasSharedData: boolean
  }
}

/** Whether ../shared/data exists. Browser tests find its files under `/shared/`. */
const hasSharedData = inject('hasSharedData')

/** Call it first in a test that reads the sample files. */
export function skipWithoutSharedData({ skip }: TestContext): void {
  skip(!hasSharedData, 'needs the sample files in ../shared/data')
}
