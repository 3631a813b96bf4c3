import type { Finding } from '../../formats/finding.ts';
import type { FileLayout } from '../../formats/format.ts';
import { quoteText } from '../../syntax/quote.ts';
import { counted } from '../../types/wording.ts';
import type { FixTarget } from './fixes.ts';

const MAX_SHOWN_LENGTH = 160;

/** One kind of finding over all the files of a scan. What is singular here is of the first file that has it. */
export interface Evidence extends FixTarget {
  readonly finding: Finding;
  readonly path: string;
  readonly serde: string;
  readonly layout: FileLayout;
  readonly headerLines: number;
  /** The rows in that file, if it was read to its end. */
  readonly rows: number | undefined;
  /** How many of the last of those are no data. */
  readonly footerRows: number;
  readonly count: number;
  readonly files: number;
  /** False if a LIMIT stopped the scan, so that there may be more. */
  readonly complete: boolean;
}

export function shown(text: string): string {
  return quoteText(text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}...` : text);
}

export function howMany({ count, complete, files }: Evidence, noun: string): string {
  return `${complete ? '' : 'At least '}${counted(count, noun)}${files > 1 ? ` in ${counted(files, 'file')}` : ''}`;
}

export function agree({ count }: Evidence, singular: string, plural: string): string {
  return count === 1 ? singular : plural;
}

export function firstExample(evidence: Evidence): string {
  const { row, text } = evidence.finding.examples[0]!;
  const place = `line ${evidence.headerLines + row + 1} of ${evidence.path}`;
  return `${agree(evidence, 'It is', 'The first is')} ${evidence.finding.column === undefined ? '' : 'on '}${place}${text === '' ? '' : `: ${shown(text)}`}.`;
}

export function fileAndOthers({ path, files }: Evidence): string {
  return files > 1 ? `${path} (and ${counted(files - 1, 'other file')})` : path;
}
