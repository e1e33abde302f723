import { serveDecoder } from '../decoding/serveDecoder'
import { decodePng } from './decodePng'

serveDecoder(decodePng)
