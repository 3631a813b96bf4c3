import { type Findings, previewOf } from '../findings.ts';
import type { Row } from './source.ts';
import { shownRow, Tally } from './shown-rows.ts';

/** Tells the comments among the lines that start with `#`, which may also be data such as `#ff0000` or `# of items`. */
export class Comments {
  readonly mark: string;
  readonly #findings: Findings;
  /** How many fields the table's rows have. */
  readonly #width: number;
  readonly #certain = new Tally();
  readonly #doubtful = new Tally();

  constructor(width: number, findings: Findings) {
    this.mark = findings.options.comment ?? '#';
    this.#width = width;
    this.#findings = findings;
  }

  /** Whether a line that starts with `#` is a comment. Above the table, a doubtful one may be the header, and stays. */
  takes(row: Row, isAboveTable: boolean, previous: Row | undefined): boolean {
    const isSpaced = /^#+(\s|$)/.test(row.cells[0]!);
    const hasOtherSigns = isSpaced || (isAboveTable ? row.cells.length === 1 : this.#certain.count > 0);
    const isOdd = row.cells.length !== this.#width;
    const isDisabledRow = /^#\d/.test(row.cells[0]!) && /^\d+$/.test(previous?.cells[0] ?? '');
    if (this.#findings.options.comment || (isOdd && hasOtherSigns)) this.#certain.add(row);
    else if (!isAboveTable && (isOdd || hasOtherSigns || isDisabledRow)) this.#doubtful.add(row);
    else return false;
    return true;
  }

  report(): void {
    const findings = this.#findings;
    const { first } = this.#doubtful;
    const asData = { label: 'They are data', options: { comment: '' } };
    if (first) {
      findings.ask(
        `Lines that start with #, such as ${shownRow(first, findings)}, could be comments or data.`,
        [
          {
            label: 'They are comments',
            options: { comment: '#' },
            preview: previewOf([], { leftOut: [first.cells] }),
          },
          { ...asData, preview: previewOf([first.cells]) },
        ],
      );
    } else if (this.#certain.first)
      findings.note('comments', `Left out as comments: ${this.#certain.described(findings)}.`, asData);
  }
}
