import { COMPRESSION_SIGNATURE_BYTES, compressionOfContent } from '../formats/codecs/file-compression.ts';
import { CompressedSource } from '../formats/text/compressed-source.ts';
import { FileSystemError } from '../hdfs/errors.ts';
import type { OpenFile } from '../hdfs/volume.ts';
import { decodeUtf8 } from '../types/bytes.ts';
import { type DfsCommand, DfsFailure, type Invocation } from './invocation.ts';

/** What `-head` and `-tail` show. */
const END_BYTES = 1024;

/** The first bytes of a SequenceFile and of an Avro file. */
const RECORD_FILE = /^(SEQ\x06|Obj\x01)/;

function forEachFile(call: Invocation, read: (file: OpenFile) => Promise<unknown>): Promise<void> {
  return call.forEachItem(call.operands, ({ kind, path, shown }) => {
    if (kind === 'directory') throw new FileSystemError('is-a-directory', shown);
    return read(call.hdfs.open(path));
  });
}

const cat: DfsCommand = {
  names: ['cat'],
  usage: '[-ignoreCrc] <src> ...',
  description: 'Prints files as they are.',
  operands: [1],
  run: (call) => forEachFile(call, async (file) => call.output.push(await file.blob())),
};

const text: DfsCommand = {
  names: ['text'],
  usage: '[-ignoreCrc] <src> ...',
  description: 'Prints files, and unpacks those that are compressed.',
  operands: [1],
  run: (call) =>
    forEachFile(call, async (file) => {
      const start = await file.read(0, Math.min(COMPRESSION_SIGNATURE_BYTES, file.size));
      if (RECORD_FILE.test(decodeUtf8(start)))
        throw new DfsFailure(
          `\`${file.path}': Skep reads a SequenceFile or an Avro file only through a table`,
        );
      const compression = compressionOfContent(start, file.path);
      if (!compression) return void call.output.push(await file.blob());
      const source = new CompressedSource(file, await compression.unpacker());
      for (let split = 0; split < source.splitCount; split++)
        call.output.push(new Blob([(await source.read(split)).bytes as BlobPart]));
    }),
};

const head: DfsCommand = {
  names: ['head'],
  usage: '<file>',
  description: 'Prints the first kilobyte of a file.',
  operands: [1, 1],
  run: (call) =>
    forEachFile(call, async (file) => call.output.push(await file.read(0, Math.min(END_BYTES, file.size)))),
};

const tail: DfsCommand = {
  names: ['tail'],
  usage: '<file>',
  description: 'Prints the last kilobyte of a file.',
  operands: [1, 1],
  run: (call) =>
    forEachFile(call, async (file) =>
      call.output.push(await file.read(Math.max(file.size - END_BYTES, 0), file.size)),
    ),
};

export const READING_COMMANDS = [cat, text, head, tail];
