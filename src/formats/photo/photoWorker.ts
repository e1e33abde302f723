import { serveDecoder } from '../decoding/serveDecoder'
import { decodePhoto } from './decodePhoto'

serveDecoder(decodePhoto)
