import { serveDecoder } from '../decoding/serveDecoder'
import { decodeAsciiGrid } from './decodeAsciiGrid'

serveDecoder(decodeAsciiGrid)
