import { defineConfig } from 'vite'
import { sourceAliases } from '../scripts/entries.js'

export default defineConfig({
  resolve: { alias: sourceAliases },
  // Storybook serves `public` itself.
  publicDir: false,
})
