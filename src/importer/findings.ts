import type { Choice, ImportNote, Question, ReadOptions } from '../connection/imports.ts';
import { refusal, shown } from './refusal.ts';

/** What reading a file has decided, and what it could not. */
export class Findings {
  /** The user's options, and those that have been worked out. */
  options: ReadOptions;
  parts: readonly string[] = [];
  /** What places in the file are counted in. */
  unit: 'line' | 'row' | 'record' = 'line';
  readonly notes: ImportNote[] = [];
  readonly questions: Question[] = [];

  constructor(options: ReadOptions) {
    this.options = options;
  }

  /** Where commas separate fields, or the format has numbers of its own, 1.234 needs no question. */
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
    if (this.questions.some((question) => subjectOf(question.choices) === subjectOf(choices))) return;
    this.questions.push({ message, choices });
  }

  /** The sheet, array or element to import: the user's choice, or the only one. */
  choosePart(parts: readonly string[], noun: string): string {
    const { part = parts[0]! } = this.options;
    if (!parts.includes(part)) {
      throw refusal(
        `the file has no ${noun} ${shown(part)}`,
        `Set part to ${parts.map(shown).join(' or ')}.`,
      );
    }
    if (parts.length > 1 && this.options.part === undefined) {
      this.ask(
        `The file has more than one ${noun} with data.`,
        parts.map((name) => ({ label: name, options: { part: name } })),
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
    copy.parts = this.parts;
    copy.notes.push(...this.notes);
    copy.questions.push(...this.questions);
    return copy;
  }
}
