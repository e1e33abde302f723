// The build puts these two functions' code in this file's place. `scripts/inlineDeflate.js` says why.
export { deflateSync, inflateSync } from 'fflate'
