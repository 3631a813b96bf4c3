import { type BinaryFormatName, detectBinaryFormat } from '../../formats/binary/signature.ts';
import { type FileKind, fileKindOf } from '../../formats/registry.ts';
import type { FileStatus } from '../../hdfs/volume.ts';
import type { Storage } from '../../metastore/model.ts';
import { explainFormatMismatch } from '../../notes/statements/loading.ts';
import { semanticError } from '../../types/error.ts';
import type { StatementContext } from '../context.ts';

const SIGNATURES: Record<FileKind, BinaryFormatName | undefined> = {
  text: undefined,
  'sequence-file': 'SequenceFile',
  rcfile: 'RCFile',
  orc: 'ORC',
  parquet: 'Parquet',
  avro: 'Avro',
};

/** Hive lets any file into Parquet and Avro tables, and fails only when a query reads it. */
const UNCHECKED: readonly (BinaryFormatName | undefined)[] = ['Parquet', 'Avro'];

export async function checkFileFormats(
  files: readonly FileStatus[],
  storage: Storage,
  context: StatementContext,
): Promise<void> {
  if (!context.settings.isOn('hive.fileformat.check')) return;
  const wanted = SIGNATURES[fileKindOf(storage.inputFormat)];
  for (const { path, size } of files) {
    const found = await detectBinaryFormat(context.hdfs.open(path));
    if (found === wanted || size === 0) continue;
    if (UNCHECKED.includes(wanted ?? found)) {
      context.report({ kind: 'load-wrong-format', path, found, wanted });
      return;
    }
    throw semanticError(
      'Unable to load data to destination table. Error: The file that you are trying to load does not match the file format of the destination table.',
      { explanation: explainFormatMismatch({ path, found, wanted }) },
    );
  }
}
