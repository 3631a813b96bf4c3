import type { FileSource } from '../format.ts';

export type BinaryFormatName = 'ORC' | 'Parquet' | 'Avro' | 'SequenceFile' | 'RCFile';

const SAMPLE_BYTES = 48;

const SIGNATURES: readonly (readonly [BinaryFormatName, RegExp])[] = [
  // A text file may well start with these letters, but has no control characters at either end.
  ['ORC', /^ORC.*[\0-\x08]/s],
  ['Parquet', /^PAR1[\x15\x19]|^PAR([1E]).*\0PAR\1$/s],
  ['Avro', /^Obj\x01/],
  // The first RCFiles were marked as SequenceFiles with a key class of their own.
  ['RCFile', /^(RCF[\0\x01]|SEQ\x06.org\.apache\.hadoop\.hive\.ql\.io\.RCFile)/s],
  ['SequenceFile', /^SEQ[\x01-\x06]/],
];

/** The binary format that a file's magic number announces, if any. Loads none of the formats. */
export async function detectBinaryFormat(file: FileSource): Promise<BinaryFormatName | undefined> {
  const length = Math.min(file.size, SAMPLE_BYTES);
  const ends = String.fromCharCode(
    ...(await file.read(0, length)),
    ...(await file.read(file.size - length, file.size)),
  );
  return SIGNATURES.find(([, signature]) => signature.test(ends))?.[0];
}
