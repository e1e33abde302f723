/** The browser needs the URL until the download has begun, and does not say when that is. */
const KEEP_URL_MILLISECONDS = 60_000

export function download(name: string, contents: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart]))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MILLISECONDS)
}

/** Opens the browser's file dialog. Resolves to undefined if the user cancels. */
export function pickFile(): Promise<File | undefined> {
  // Safari may drop an input that is not in the page before the user has chosen.
  const input = document.body.appendChild(
    Object.assign(document.createElement('input'), { type: 'file', hidden: true }),
  )
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      resolve(input.files?.[0])
      input.remove()
    }
    input.click()
  })
}
