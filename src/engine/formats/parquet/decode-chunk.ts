import type { Encoding, PageHeader } from 'hyparquet';
import { alpDecode } from 'hyparquet/src/alp.js';
import { parquetHeader } from 'hyparquet/src/column.js';
import { deltaBinaryUnpack, deltaByteArray, deltaLengthByteArray } from 'hyparquet/src/delta.js';
import { concatenate } from '../../columns/concatenate.ts';
import { lengthOf, numericVector, type Vector, vectorOf } from '../../columns/vector.ts';
import { joinBytes } from '../../types/bytes.ts';
import { crc32 } from '../../types/crc32.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { byteStringVector, entriesVector, joinRanges } from '../binary/byte-strings.ts';
import { bitLength } from '../binary/byte-writer.ts';
import { type Decompress, MAX_UNPACKED_BYTES } from '../codecs/codec.ts';
import { checkedCount, ensure, Unreadable } from '../binary/damage.ts';
import { lookUp } from '../binary/distinct.ts';
import { countOf } from '../binary/presence.ts';
import { decodeBitPacked, decodeHybrid } from './hybrid.ts';
import type { LeafData } from './nesting.ts';
import { decodePlain, decodeRanges } from './plain.ts';
import type { LeafShape } from './shape.ts';

/** All first bytes of the values come first, then all second bytes, and so on. */
function interleave(bytes: Uint8Array, count: number): Uint8Array {
  const width = Math.floor(bytes.length / count);
  return bytes.map((_, at) => bytes[(at % width) * count + Math.floor(at / width)]!);
}

function decodeValues(
  page: ByteReader,
  encoding: Encoding,
  leaf: LeafShape,
  count: number,
  dictionary?: Vector,
): Vector {
  if (count === 0) return vectorOf(leaf.type, []);
  const plain = (bytes: Uint8Array): Vector => decodePlain(bytes, leaf, count, byteStringVector);
  switch (encoding) {
    case 'PLAIN':
      return plain(page.take(page.remaining));
    case 'PLAIN_DICTIONARY':
    case 'RLE_DICTIONARY':
      ensure(dictionary, 'a column lacks its dictionary');
      return lookUp(dictionary, decodeHybrid(page, page.byte(), count));
    case 'RLE':
      ensure(leaf.type.kind === 'boolean', 'a page has the wrong encoding');
      return numericVector(
        new Uint8Array(decodeHybrid(new ByteReader(page.take(page.int32(true))), 1, count)),
      );
    case 'BYTE_STREAM_SPLIT':
      return plain(interleave(page.take(page.remaining), count));
    case 'DELTA_BINARY_PACKED': {
      const integers = leaf.element.type === 'INT32' ? new Int32Array(count) : new BigInt64Array(count);
      deltaBinaryUnpack(page, count, integers);
      return plain(new Uint8Array(integers.buffer));
    }
    case 'DELTA_LENGTH_BYTE_ARRAY':
    case 'DELTA_BYTE_ARRAY': {
      const values = new Array<Uint8Array>(count);
      (encoding === 'DELTA_BYTE_ARRAY' ? deltaByteArray : deltaLengthByteArray)(page, count, values);
      return decodeRanges(joinRanges(values), leaf.type, byteStringVector);
    }
    case 'ALP':
      return numericVector(
        Float64Array.from(alpDecode(page, count, leaf.element.type!) as ArrayLike<number>),
      );
    default:
      throw new Unreadable(`it uses the encoding ${encoding}, which Skep does not have`);
  }
}

/** Version 1 of a page gives the length of each kind of level in front of it; version 2, in the header. */
function decodeLevels(
  page: ByteReader,
  highest: number,
  count: number,
  length?: number,
  encoding?: Encoding,
): Uint8Array {
  if (encoding === 'BIT_PACKED' && highest > 0) return decodeBitPacked(page, bitLength(highest), count);
  const bytes = page.take(length ?? (highest > 0 ? page.int32(true) : 0));
  return new Uint8Array(highest > 0 ? decodeHybrid(new ByteReader(bytes), bitLength(highest), count) : []);
}

function unpack(bytes: Uint8Array, size: number, decompress: Decompress): Uint8Array {
  if (size > MAX_UNPACKED_BYTES)
    throw new Unreadable(`one page of it unpacks to more than ${MAX_UNPACKED_BYTES >> 20} MB`);
  // Some writers leave out the codec's own bytes where there is nothing to compress.
  return bytes.length === 0 ? bytes : decompress(bytes, size);
}

function decodePage(
  header: PageHeader,
  body: Uint8Array,
  leaf: LeafShape,
  decompress: Decompress,
  dictionary?: Vector,
): LeafData {
  const { data_page_header: first, data_page_header_v2: second } = header;
  const { num_values: count, encoding } = second ?? first!;
  let page = new ByteReader(second ? body : unpack(body, header.uncompressed_page_size, decompress));
  const repetitions = decodeLevels(
    page,
    leaf.maxRepetition,
    count,
    second?.repetition_levels_byte_length,
    first?.repetition_level_encoding,
  );
  const definitions = decodeLevels(
    page,
    leaf.definedAt,
    count,
    second?.definition_levels_byte_length,
    first?.definition_level_encoding,
  );
  if (second?.is_compressed) {
    const size = header.uncompressed_page_size - page.offset;
    page = new ByteReader(unpack(page.take(page.remaining), size, decompress));
  }
  const defined = leaf.definedAt > 0 ? countOf(definitions, leaf.definedAt) : count;
  return { repetitions, definitions, values: decodeValues(page, encoding, leaf, defined, dictionary) };
}

/** Decodes the pages of one leaf in one row group, which have `count` values and NULLs between them. */
export function decodeChunk(
  bytes: Uint8Array,
  leaf: LeafShape,
  count: number,
  decompress: Decompress,
): LeafData {
  const reader = new ByteReader(bytes);
  const pages: LeafData[] = [];
  let dictionary: Vector | undefined;
  for (let left = count; left > 0; ) {
    const header = parquetHeader(reader);
    const body = reader.take(header.compressed_page_size);
    ensure(header.crc === undefined || header.crc >>> 0 === crc32(body), 'a page has the wrong checksum');
    const data = header.data_page_header_v2 ?? header.data_page_header;
    if (header.dictionary_page_header) {
      dictionary = decodePlain(
        unpack(body, header.uncompressed_page_size, decompress),
        leaf,
        header.dictionary_page_header.num_values,
        entriesVector,
      );
    } else if (data) {
      left -= checkedCount(data.num_values, left);
      pages.push(decodePage(header, body, leaf, decompress, dictionary));
    }
  }
  return {
    repetitions: joinBytes(pages.map((page) => page.repetitions)),
    definitions: joinBytes(pages.map((page) => page.definitions)),
    values: concatenate(
      leaf.type,
      pages.map((page) => page.values).filter((values) => lengthOf(values) > 0),
    ),
  };
}
