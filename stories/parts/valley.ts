/** Made by scripts/makeValley.js, and served from `public`. */
export const valley = '/valley.png'
