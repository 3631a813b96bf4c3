import type { Choice, ChoicePreview, ImportNote, Question, ReadOptions } from '../connection/imports.ts';
import { refusal, shown } from './refusal.ts';

const PREVIEW = { rows: 3, columns: 5, characters: 60 };

type Cells = readonly (readonly string[])[];

/** The top left corner of some rows. Those that a choice leaves out stand above them, or with `isAtEnd`, below. */
export function previewOf(
  rows: Cells,
  {
    headings,
    leftOut = [],
    isAtEnd,
  }: { headings?: readonly string[]; leftOut?: Cells; isAtEnd?: boolean } = {},
): ChoicePreview {
  const clipped = (cells: readonly string[]): string[] =>
    cells.slice(0, PREVIEW.columns).map((cell) => cell.slice(0, PREVIEW.characters));
  const kept = rows.slice(0, PREVIEW.rows).map((cells) => ({ cells: clipped(cells) }));
  const others = leftOut.slice(0, PREVIEW.rows).map((cells) => ({ cells: clipped(cells), isLeftOut: true }));
  return {
    headings: headings && clipped(headings),
    rows: isAtEnd ? [...kept, ...others] : [...others, ...kept],
  };
}

/** What reading a file has decided, and what it could not. */
export class Findings {
  /** The user's options, and those that have been worked out. */
  options: ReadOptions;
  parts: readonly string[] = [];
  /** What places in the file are counted in. */
  unit: 'line' | 'row' | 'record' = 'line';
  readonly notes: ImportNote[] = [];
  readonly questions: Question[] = [];
  #awaitsAnswer = false;

  constructor(options: ReadOptions) {
    this.options = options;
  }

  /** Whether the decimal mark must be a point: the format has numbers of its own, or commas separate the fields. */
  get usesPoints(): boolean {
    return this.options.format !== 'CSV' || /^[, ]/.test(this.options.delimiter ?? '');
  }

  place(line: number): string {
    return `${this.unit} ${line}`;
  }

  settle(options: ReadOptions): void {
    this.options = { ...this.options, ...options };
  }

  note(cause: string, message: string, alternative?: Choice): void {
    this.notes.push({ cause, message, alternative });
  }

  /** One answer serves every column, so each option is asked for once. */
  ask(message: string, choices: readonly Choice[]): void {
    const subjectOf = ([first]: readonly Choice[]): string => Object.keys(first!.options).join();
    if (this.#awaitsAnswer) return;
    if (this.questions.some((question) => subjectOf(question.choices) === subjectOf(choices))) return;
    this.questions.push({ message, choices });
  }

  /** For a question that decides which rows there are. Later ones wait, as their answers could suit other rows. */
  askFirst(message: string, choices: readonly Choice[]): void {
    this.ask(message, choices);
    this.#awaitsAnswer = true;
  }

  /** The sheet, array or element to import: the user's choice, or the only one. Each comes with its first rows. */
  choosePart(firstRows: ReadonlyMap<string, Cells>, noun: string): string {
    const parts = [...firstRows.keys()];
    const { part = parts[0]! } = this.options;
    if (!parts.includes(part)) {
      throw refusal(
        `the file has no ${noun} ${shown(part)}`,
        `Set part to ${parts.map(shown).join(' or ')}.`,
      );
    }
    if (parts.length > 1 && this.options.part === undefined) {
      this.askFirst(
        `The file has more than one ${noun} with data.`,
        parts.map((name) => ({
          label: name,
          options: { part: name },
          preview: previewOf(firstRows.get(name)!),
        })),
      );
    }
    this.parts = parts;
    this.settle({ part });
    return part;
  }

  /** A copy that later findings can be added to. */
  extended(options: ReadOptions): Findings {
    const copy = new Findings({ ...this.options, ...options });
    copy.unit = this.unit;
    copy.#awaitsAnswer = this.#awaitsAnswer;
    copy.parts = this.parts;
    copy.notes.push(...this.notes);
    copy.questions.push(...this.questions);
    return copy;
  }
}
