import type { FileSource } from '../format.ts';

export type BinaryFormatName = 'ORC' | 'Parquet' | 'Avro' | 'SequenceFile' | 'RCFile';

const HEAD_BYTES = 64;

const SIGNATURES: readonly (readonly [BinaryFormatName, RegExp])[] = [
  // A text file may well start with these letters, so binary data has to follow them.
  ['ORC', /^ORC.*[\0-\x08]/s],
  ['Parquet', /^PAR1[\x15\x19]/],
  ['Avro', /^Obj\x01/],
  // The first RCFiles were marked as SequenceFiles with a key class of their own.
  ['RCFile', /^(RCF[\0\x01]|SEQ\x06.org\.apache\.hadoop\.hive\.ql\.io\.RCFile)/s],
  ['SequenceFile', /^SEQ[\x01-\x06]/],
];

/** The binary format that a file's first bytes announce, if any. Loads none of the formats. */
export async function detectBinaryFormat(file: FileSource): Promise<BinaryFormatName | undefined> {
  const head = String.fromCharCode(...(await file.read(0, Math.min(file.size, HEAD_BYTES))));
  return SIGNATURES.find(([, signature]) => signature.test(head))?.[0];
}
