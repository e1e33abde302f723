import { defineConfig } from 'vite'
import { readComponents } from '../scripts/componentProps.js'
import { storySource } from '../scripts/storySource.js'
import { switchEntry } from '../scripts/switchEntry.js'

export default defineConfig({
  plugins: [storySource(), switchEntry()],
  define: { SWARD_COMPONENTS: JSON.stringify(readComponents()) },
  // Storybook serves `public` itself.
  publicDir: false,
})
