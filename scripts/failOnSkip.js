/** A Vitest reporter that fails the run if any test was skipped, since a skipped test checks nothing. */
export const failOnSkip = {
  onTestRunEnd(modules) {
    for (const module of modules) {
      for (const test of module.children.allTests('skipped')) {
        const reason = test.result().note ?? 'no reason given'
        console.error(`Skipped, which FAIL_ON_SKIP forbids: ${module.relativeModuleId} > ${test.fullName} (${reason})`)
        process.exitCode = 1
      }
    }
  },
}
