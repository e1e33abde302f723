import { defineConfig } from 'vite'
import { readComponents } from '../scripts/componentProps.js'
import { sourceAliases } from '../scripts/entries.js'
import { storySource } from '../scripts/storySource.js'

export default defineConfig({
  plugins: [storySource()],
  resolve: { alias: sourceAliases },
  define: { SWARD_COMPONENTS: JSON.stringify(readComponents()) },
  // Storybook serves `public` itself.
  publicDir: false,
})
