import { serveDecoder } from '../decoding/serveDecoder'
import { decodeLosslessWebp } from './decodeLosslessWebp'

serveDecoder(decodeLosslessWebp)
