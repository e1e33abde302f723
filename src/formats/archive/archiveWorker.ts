import { expose, transfer } from 'comlink'
import { unpack, type PackedFile } from './unpack'

expose(async (archive: PackedFile) => {
  const file = await unpack(archive)
  return transfer(file, [file.bytes.buffer])
})
