import { userInfo } from 'node:os';
import { inflateSync } from 'node:zlib';
import type { Outcome } from './play.ts';

/** `SemanticException 10001`, `ParseException` or `Execution Error`: what students search for. */
export function errorKind(error: string): string {
  // An error while rows are fetched comes from Hive as a bare exception.
  if (error.startsWith('java.io.IOException')) return 'Execution Error';
  const kind = /^FAILED: (?:ValidationFailure)?(Execution Error|\w+)/.exec(error)?.[1] ?? error;
  return [kind, /\[Error (\d+)\]/.exec(error)?.[1]].filter(Boolean).join(' ');
}

/** Takes out what depends on the machine and the moment: addresses, owners and times. */
function portable(line: string): string {
  return line
    .replaceAll(/hdfs:\/\/localhost:8020|file:(?=\/)/g, '')
    .replaceAll(/\/tmp\/[^\s,']*_tmp_space\.db\/[\w-]+|\/tmp\/[^\s,']*_tmp_space\.db/g, 'SCRATCH')
    .replaceAll(new RegExp(`\\b(maria_dev|${userInfo().username})\\b`, 'g'), 'USER')
    .replaceAll(/\w{3} \w{3} \d\d [\d:]{8} UTC \d{4}|(?<=Time\W{1,3})\d{10,13}/g, 'TIME');
}

/** The record that DESCRIBE EXTENDED prints, a field to a line. Java lists the entries of a map in no set order. */
function recordLines(line: string): string[] {
  if (!/^Detailed \w+ Information\t/.test(line)) return [line];
  return line.split(/, |[{}]/).toSorted();
}

/** The columns and rows as lines to compare. Hive pads the cells of a listing, and a query's order is not defined. */
export function answerLines(sql: string, { columns = [], rows = [] }: Outcome): string[] {
  if (sql.startsWith('SELECT')) return [`columns: ${columns.join(', ')}`, ...rows.toSorted()];
  if (!/^(SHOW|DESC)/.test(sql)) return [];
  const tidy = (row: string) => row.split('\t').map((cell) => cell.trim().replace(/^NULL$/, ''));
  const lines = rows.map((row) => portable(tidy(row).join('\t').trim()));
  // The punctuation after a property depends on which others there are.
  return lines
    .map((line) => line.replace(/^('.*'='.*')[,)]$|^\)$/, '$1'))
    .flatMap(recordLines)
    .filter(Boolean);
}

const SIGNATURES = { ORC: 'ORC', PAR1: 'Parquet', 'Obj\x01': 'Avro', SEQ: 'SequenceFile', RCF: 'RCFile' };

function contentOf(path: string, text: string | null): string {
  if (text === null) return 'folder';
  const format = Object.entries(SIGNATURES).find(([signature]) => text.startsWith(signature))?.[1];
  const isPacked = path.endsWith('.deflate') && text !== '';
  return (
    format ?? JSON.stringify(isPacked ? inflateSync(Buffer.from(text, 'latin1')).toString('latin1') : text)
  );
}

/** By path: `folder`, the name of a binary format, or a text file's content in quotes. */
export function filesOf({ files }: Outcome): Map<string, string> {
  const entries = Object.entries(files).filter(([path]) => !/\/\.[^/]*\.crc$|\/\.hive-staging/.test(path));
  return new Map(entries.map(([path, text]) => [path, contentOf(path, text)]));
}
