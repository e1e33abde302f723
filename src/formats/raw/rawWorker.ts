import { serveDecoder } from '../decoding/serveDecoder'
import { decodeRaw } from './decodeRaw'

serveDecoder(decodeRaw)
