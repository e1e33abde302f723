import { serveDecoder } from '../decoding/serveDecoder'
import { decodeTiff } from './decodeTiff'

serveDecoder(decodeTiff)
