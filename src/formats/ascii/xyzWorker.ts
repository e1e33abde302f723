import { serveDecoder } from '../decoding/serveDecoder'
import { decodeXyzGrid } from './decodeXyzGrid'

serveDecoder(decodeXyzGrid)
