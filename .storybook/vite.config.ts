import { defineConfig } from 'vite'
import { readComponents } from '../scripts/componentProps.js'
import { sourceAliases } from '../scripts/entries.js'

export default defineConfig({
  resolve: { alias: sourceAliases },
  define: { SWARD_COMPONENTS: JSON.stringify(readComponents()) },
  // Storybook serves `public` itself.
  publicDir: false,
})
