import { ensureChromium } from './chromium.js'

try {
  ensureChromium()
} catch (error) {
  console.error(error.message)
  process.exit(1)
}
