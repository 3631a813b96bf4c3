// Bytes to columns and back: readers, writers and the text encoders that exports share.
export { Unreadable } from './formats/binary/damage.ts';
export { detectBinaryFormat } from './formats/binary/signature.ts';
export type { StreamFactory } from './formats/codecs/codec.ts';
export { COMPRESSION_SIGNATURE_BYTES, compressionOfContent } from './formats/codecs/file-compression.ts';
export { dialectOf } from './formats/delimited/dialect.ts';
export {
  byEntry,
  createFieldEncoder,
  type FieldEncoder,
  printAll,
} from './formats/delimited/field-encoder.ts';
export { joinLines } from './formats/delimited/join.ts';
export { writeExact } from './formats/delimited/write-numbers.ts';
export type { ByteSink, FileSource, FileWriter } from './formats/format.ts';
export { jsonPrinter } from './formats/json/json-printer.ts';
export { parquetFormat } from './formats/parquet/format.ts';
export type { TimestampForm } from './formats/parquet/hive-schema.ts';
export { createParquetWriter } from './formats/parquet/writer.ts';
export { loadFormat, serdeKindOf } from './formats/registry.ts';
export { cutAt, linesToSniff, sniffDelimiter } from './formats/sniffer/delimiter.ts';
export { isText, isValue } from './formats/sniffer/fields.ts';
export { MAX_SUBHEADERS, sniffHeader, valueColumns } from './formats/sniffer/header.ts';
export { AVRO, ORC, PARQUET, RCFILE, SEQUENCEFILE, STORAGE_FORMATS } from './formats/storage-formats.ts';
