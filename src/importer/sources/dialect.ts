import Papa from 'papaparse';
import { cutAt, linesToSniff, sniffDelimiter } from '../../engine/file-formats.ts';
import { type Findings, previewOf } from '../findings.ts';
import { refusal, shown } from '../refusal.ts';

/** How a delimited file is written. */
export interface Dialect {
  readonly delimiter: string;
  readonly quote: string;
  readonly escape: string;
  readonly newline: '\n' | '\r';
}

/** Excel's way to state the delimiter, on a line above the table. */
export const SEPARATOR_LINE = /^"?sep=(.)"?(?:\r|\n|$)/i;
/** In a file of one column, fields are cut at a character that text does not have. */
export const NO_DELIMITER = '\x01';

const SAMPLE_LINES = 200;
const NAMES = new Map(
  Object.entries({ ',': 'Commas', ';': 'Semicolons', '|': 'Bars', '\t': 'Tabs', ' ': 'Spaces' }),
);

export function parse(text: string, dialect: Dialect, hasMore: boolean): Papa.ParseResult<string[]> {
  const { delimiter, newline, quote, escape } = dialect;
  const config = { delimiter, newline, quoteChar: quote || '"', escapeChar: escape, fastMode: quote === '' };
  return new Papa.Parser(config).parse(text, 0, hasMore) as Papa.ParseResult<string[]>;
}

/** `, ` if no comma stands without its space, so that a quote after the space opens a field. */
function withItsSpaces(delimiter: string, lines: readonly string[]): string {
  const spaced = delimiter === '|' ? ' | ' : `${delimiter} `;
  const text = lines.join('\n');
  return /[,;|]/.test(delimiter) && !text.replaceAll(spaced, '').includes(delimiter) ? spaced : delimiter;
}

/** More than one if the file leaves doubt. */
function possibleDelimiters(lines: readonly string[], fileName: string): string[] {
  const found = sniffDelimiter(lines).map(({ delimiter }) => withItsSpaces(delimiter, lines));
  const isTsv = /\.(tsv|tab)(\.\w+)?$/i.test(fileName);
  if (isTsv && found.includes('\t')) return ['\t'];
  // Cells from a spreadsheet have no tab if they are one column, whatever commas they hold.
  if (found.length > 0) return isTsv ? [...found, NO_DELIMITER] : found;
  const hasNumber = lines.some((line) => /(^| )[\d.]+( |$)/.test(line));
  const rare = ['~', '^', ...(hasNumber ? [' '] : [])].find((each) => cutAt(each, lines).evenness > 0.98);
  const absent = [',', ';', '\t'].find((each) => !lines.some((line) => line.includes(each))) ?? NO_DELIMITER;
  return rare ? [rare, absent] : [absent];
}

/** `width` is how many fields most lines have. */
export function dialectOf(head: string, fileName: string, findings: Findings): Dialect & { width: number } {
  const { quote = '"' } = findings.options;
  const newline = head.includes('\r') && !head.replace(/"[^"]*"/g, '').includes('\n') ? '\r' : '\n';
  const isBackslashed = /\\"[^,;|\t\r\n"]/.test(head) && !/[^\\,;|\t\n]""[^,;|\t\r\n]/.test(head);
  const { escape = isBackslashed ? '\\' : quote, skipRows = 0 } = findings.options;
  const table = head.split(newline).slice(skipRows).join(newline);
  const lines = linesToSniff(table.replaceAll(escape + quote, ''), quote).slice(0, SAMPLE_LINES);
  const stated = findings.options.delimiter ?? SEPARATOR_LINE.exec(head)?.[1];
  const delimiters = stated === undefined ? possibleDelimiters(lines, fileName) : [stated];
  const delimiter = delimiters[0]!;
  if (Papa.BAD_DELIMITERS.includes(delimiter)) throw refusal(`${shown(delimiter)} cannot be the delimiter`);
  if (delimiters.length > 1) {
    findings.askFirst(
      `Lines such as ${shown(table.trimStart().split(/[\r\n]/, 1)[0]!)} can be cut into fields in more than one way.`,
      delimiters.map((each) => ({
        label:
          cutAt(each, lines).width === 1
            ? 'Each line is one value'
            : `${NAMES.get(each.trim() || each) ?? shown(each)} separate fields`,
        options: { delimiter: each },
        preview: previewOf(parse(table.trim(), { delimiter: each, quote, escape, newline }, false).data),
      })),
    );
  }
  findings.settle({ delimiter, quote, escape });
  return { delimiter, quote, escape, newline, width: cutAt(delimiter, lines).width };
}
