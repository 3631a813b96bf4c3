import type { ImportFormat } from '../../connection/imports.ts';
import { detectBinaryFormat, type FileSource } from '../../engine/file-formats.ts';
import type { Findings } from '../findings.ts';
import { refusal } from '../refusal.ts';
import { delimitedRows } from './delimited.ts';
import { GridSource } from './grid.ts';
import { bytesOf, type Input } from './input.ts';
import { jsonRecords, jsonRows } from './json.ts';
import { RecordSource } from './records.ts';
import type { Source } from './source.ts';
import { openText } from './text.ts';

const UNREADABLE: readonly (readonly [signature: RegExp, kind: string, advice: string])[] = [
  [
    /^\xd0\xcf\x11\xe0/,
    'an old .xls workbook, or one with a password',
    'Save it as .xlsx or CSV, without a password.',
  ],
  [/^%PDF/, 'a PDF document', 'Export the table as CSV.'],
  [/^(\x89PNG|\xff\xd8\xff|GIF8)/, 'a picture', 'Export the table as CSV.'],
  [/^(\xfd7zXZ|7z\xbc\xaf|Rar!\x1a)/, 'packed with xz, 7-Zip or RAR', 'Unpack it first.'],
];

export function fileSourceOf({ name, blob }: Input): FileSource {
  return { path: name, size: blob.size, read: (start, end) => bytesOf(blob, start, end) };
}

/** By the first bytes, since Hive's files have no extension. Nothing for text. */
export async function binaryFormatOf(input: Input): Promise<ImportFormat | undefined> {
  const start = String.fromCharCode(...(await bytesOf(input.blob, 0, 8)));
  if (start.startsWith('PK\x03\x04')) return 'xlsx';
  const unreadable = UNREADABLE.find(([signature]) => signature.test(start));
  if (unreadable) throw refusal(`the file is ${unreadable[1]}`, unreadable[2]);
  const format = await detectBinaryFormat(fileSourceOf(input));
  if (format !== 'SequenceFile' && format !== 'RCFile') return format;
  throw refusal(
    `a ${format} does not name its columns`,
    `Write CREATE TABLE ... STORED AS ${format.toUpperCase()}, then LOAD DATA.`,
  );
}

function textFormatOf(head: string, name: string): ImportFormat {
  if (
    /\.[ct]sv(\.(gz|bz2|zst|lz4|snappy|deflate))?$/i.test(name) &&
    !/^\s*(\[\s*)?\{\s*"|^\s*<(\?xml|!doctype|html)/i.test(head)
  )
    return 'CSV';
  if (/^\s*<(!doctype html|html)/i.test(head))
    throw refusal('the file is a web page', 'Download the raw file, not the page that shows it.');
  if (
    /\.(json|jsonl|ndjson)(\.(gz|bz2|zst|lz4|snappy|deflate))?$/i.test(name) ||
    /^\s*(\{\s*["}]|\[\s*[[{\]])/.test(head)
  )
    return 'JSON';
  return /^\s*<[?!\p{L}]/u.test(head) ? 'XML' : 'CSV';
}

/** A text file or a workbook. What is worked out on the way goes to `findings`. */
export async function openSource(input: Input, findings: Findings): Promise<Source> {
  if (findings.options.format === 'xlsx') {
    const { workbookRows } = await import('./xlsx/workbook.ts');
    return new GridSource(workbookRows(input, findings), findings);
  }
  const text = await openText(input, findings.options.encoding);
  const { head, encoding, pieces } = text;
  const { format = textFormatOf(head, input.name) } = findings.options;
  findings.settle({ format, encoding });
  if (format === 'CSV') return new GridSource(delimitedRows(text, input.name, findings), findings);
  if (format === 'JSON' && /^\s*\[\s*\[/.test(head))
    return new GridSource(jsonRows(pieces(), findings), findings);
  if (format === 'JSON') return new RecordSource(jsonRecords(pieces(), findings));
  const { xmlRecords } = await import('./xml.ts');
  return new RecordSource(xmlRecords(pieces, findings));
}
