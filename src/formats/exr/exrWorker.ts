import { serveDecoder } from '../decoding/serveDecoder'
import { decodeExr } from './decodeExr'

serveDecoder(decodeExr)
