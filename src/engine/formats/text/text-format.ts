import type { Stream } from '../codecs/codec.ts';
import { compressionOfCodec, compressionOfFile } from '../codecs/file-compression.ts';
import {
  type ByteSink,
  type FileLayout,
  type FileWriter,
  type Format,
  type PartEncoder,
  UNQUEUED,
} from '../format.ts';
import type { LineCodec } from '../row-codec.ts';
import { charsetOf } from './charset.ts';
import { CompressedSource } from './compressed-source.ts';
import { PlainSource } from './line-source.ts';
import { recordEndOf, recordReader } from './record-reader.ts';
import { TextReader } from './text-reader.ts';

/** Rows are encoded this many at a time, so that their fields are still in the processor's cache when joined. */
const ROWS_PER_WRITE = 8192;

function outputCompression({ properties }: FileLayout): ReturnType<typeof compressionOfCodec> | undefined {
  const codec = properties.get('compression.codec');
  return codec === undefined ? undefined : compressionOfCodec(codec);
}

function partEncoder(codec: LineCodec, layout: FileLayout): PartEncoder {
  const encode = codec.createEncoder(layout);
  const charset = charsetOf(layout.properties);
  return (rows) => {
    const { bytes } = encode(rows);
    return { bytes: charset?.fromUtf8(bytes) ?? bytes };
  };
}

function createWriter(codec: LineCodec, layout: FileLayout, sink: ByteSink, queue = UNQUEUED): FileWriter {
  const encode = partEncoder(codec, layout);
  const ready: Uint8Array[] = [];
  const compression = outputCompression(layout);
  let packer: Stream | undefined;
  const emit = async (text: Uint8Array, final: boolean): Promise<void> => {
    if (!compression) return final ? undefined : sink(text);
    packer ??= (await compression.packer())((bytes) => ready.push(bytes));
    packer.push(text, final);
    for (const bytes of ready.splice(0)) await sink(bytes);
  };
  return {
    async write(batch) {
      for (const part of batch.split(ROWS_PER_WRITE))
        await queue.add(part, encode, ({ bytes }) => emit(bytes, false));
    },
    flush: () => queue.drain(),
    async close() {
      await queue.drain();
      await emit(new Uint8Array(), true);
    },
  };
}

/** Hadoop's text files: a row on each line, in the words of some SerDe. */
export function textFormat(codec: LineCodec): Format {
  return {
    async open(file, layout) {
      const compression = compressionOfFile(file.path);
      const source = compression
        ? new CompressedSource(file, await compression.unpacker())
        : new PlainSource(file);
      const decoder = codec.createDecoder(layout);
      return recordEndOf(layout)
        ? recordReader(file.path, source, decoder, layout)
        : new TextReader(file.path, source, decoder, layout);
    },
    createWriter: (layout, sink, queue) => createWriter(codec, layout, sink, queue),
    partEncoder: (layout) => partEncoder(codec, layout),
    // Hive lets the chosen extension replace a codec's, and then cannot read the file.
    extension: (layout) =>
      (layout.properties.get('hive.output.file.extension') ?? '').replaceAll('/', '') +
      (outputCompression(layout)?.extension ?? ''),
  };
}
