/** What can be amiss in a file that Hive reads without a word. Notes are made from these. */
export type FindingKind =
  // Of one column; the example is the field.
  | 'misfit'
  | 'cut'
  | 'impossible-time'
  | 'wrong-item-separator'
  | 'wrong-key-separator'
  // Of a column of unsigned numbers, some too large for Hive; the example is one of those.
  | 'unsigned'
  // Of a column that a file lacks; the examples are the names of columns that only the file has.
  | 'missing-column'
  // Of a column whose key no line of JSON has; the examples are the keys that no column has.
  | 'unmatched-key'
  // Of a column with a struct; the example is a key that is spelt a little unlike its field.
  | 'respelled-key'
  // Of some lines; the example is the line.
  | 'blank-line'
  | 'too-few-fields'
  | 'too-many-fields'
  | 'quoted-separator'
  | 'quoted-line-break'
  | 'unreadable-line'
  | 'lost-backslash'
  | 'not-utf8'
  // Of a whole file, judged from its first lines.
  | 'header'
  | 'skipped-row'
  | 'column-order'
  | 'quoted-values'
  | 'spaced-separator'
  | 'wrong-separator'
  | 'not-text';

export interface Example {
  readonly row: number;
  readonly text: string;
}

export interface Finding {
  readonly kind: FindingKind;
  /** A position in the layout. */
  readonly column?: number;
  /** In how many rows. */
  readonly count: number;
  /** The first few, so that some are left when header rows are set aside. */
  readonly examples: readonly Example[];
  /** The separator that the lines are, or should be, cut at; why a line is unreadable; what a file is if not text. */
  readonly detail?: string;
}

const MAX_EXAMPLES = 12;
const MAX_EXAMPLE_LENGTH = 2000;

/** The finding for these rows, or none if there are no rows. */
export function findingsAt(
  kind: FindingKind,
  rows: readonly number[],
  textAt: (row: number) => string,
  about: Pick<Finding, 'column' | 'detail'> = {},
): Finding[] {
  if (rows.length === 0) return [];
  const examples = rows
    .slice(0, MAX_EXAMPLES)
    .map((row) => ({ row, text: textAt(row).slice(0, MAX_EXAMPLE_LENGTH) }));
  return [{ kind, ...about, count: rows.length, examples }];
}

/** Adds up the findings of consecutive stretches of rows. */
export class FindingTally {
  #findings: Finding[] = [];
  rows = 0;

  get findings(): readonly Finding[] {
    return this.#findings;
  }

  add(length: number, findings: readonly Finding[] = []): void {
    for (const finding of findings) {
      const at = this.#findings.findIndex(
        ({ kind, column }) => kind === finding.kind && column === finding.column,
      );
      const earlier = this.#findings[at] ?? { ...finding, count: 0, examples: [] };
      const examples = finding.examples
        .slice(0, MAX_EXAMPLES - earlier.examples.length)
        .map(({ row, text }) => ({ row: row + this.rows, text }));
      this.#findings[at < 0 ? this.#findings.length : at] = {
        ...earlier,
        count: earlier.count + finding.count,
        examples: [...earlier.examples, ...examples],
      };
    }
    this.rows += length;
  }
}
