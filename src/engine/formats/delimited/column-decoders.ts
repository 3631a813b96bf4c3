import { type ByteRanges, decodeText } from '../../columns/byte-ranges.ts';
import type { HiveType } from '../../types/type.ts';
import { type Finding, findingsAt } from '../finding.ts';
import type { Decoded, FileLayout } from '../format.ts';
import type { FieldDecoder } from './draft.ts';

/** Records that a SerDe has cut into fields. */
export interface CutRecords {
  readonly length: number;
  readonly findings: readonly Finding[];
  /** Rows that quotes have broken, so that their fields cannot be expected to fit. */
  readonly broken?: ReadonlySet<number>;
  fieldsOf(column: number): ByteRanges;
}

/** Decodes the fields of the columns asked for. It serves one file, and keeps a decoder for each column. */
export function columnDecoders(
  layout: FileLayout,
  createDecoder: (type: HiveType) => FieldDecoder,
): (records: CutRecords, columns: readonly number[]) => Decoded {
  const decoders: FieldDecoder[] = [];
  return (records, columns) => {
    const findings = [...records.findings];
    const isWhole = (row: number): boolean => !records.broken?.has(row);
    const vectors = columns.map((column) => {
      const fields = records.fieldsOf(column);
      const {
        vector,
        misfits,
        cut,
        impossible = [],
      } = (decoders[column] ??= createDecoder(layout.columns[column]!.type))(fields);
      const textAt = (row: number): string => decodeText(fields.bytes, fields.starts[row], fields.ends[row]);
      findings.push(
        ...findingsAt('misfit', misfits.filter(isWhole), textAt, { column }),
        ...findingsAt('cut', cut.filter(isWhole), textAt, { column }),
        ...findingsAt('impossible-time', impossible.filter(isWhole), textAt, { column }),
      );
      return vector;
    });
    return { length: records.length, vectors, findings };
  };
}
