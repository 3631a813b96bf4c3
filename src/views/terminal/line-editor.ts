import stringWidth from 'string-width';
import type { Prompt } from '../../shell/console.ts';
import type { Key } from './keys.ts';

export interface Screen {
  readonly cols: number;
  write(text: string): void;
}

const MAX_LISTED_CANDIDATES = 200;

/** One line while it is being typed. */
export class LineEditor {
  readonly prompt: Prompt;
  readonly #screen: Screen;
  /** The history, with this line last. Changes to an old line last until this one is entered. */
  readonly #lines: string[];
  #index: number;
  #before = '';
  #after = '';
  /** What has been typed since Ctrl+R, while the history is being searched. */
  #sought?: string;
  /** How many rows the cursor is below the start of the prompt. */
  #row = 0;

  constructor(screen: Screen, prompt: Prompt, history: readonly string[]) {
    this.#screen = screen;
    this.prompt = prompt;
    this.#lines = [...history, ''];
    this.#index = history.length;
    this.draw();
  }

  get text(): string {
    return this.#before + this.#after;
  }

  async press(key: Key): Promise<void> {
    if (this.#search(key)) return this.draw();
    if (key === 'complete') await this.#complete();
    else this.#edit(key);
    this.draw();
  }

  /** Leaves the line on the screen, with the cursor on the row below. */
  finish(mark = ''): void {
    this.#sought = undefined;
    this.#moveTo(this.text.length);
    this.draw();
    this.#screen.write(`${mark}\n`);
  }

  /** Takes the line off the screen, until it is drawn again. */
  hide(): void {
    this.#screen.write(`${cursorUp(this.#row)}\r\x1b[J`);
    this.#row = 0;
  }

  draw(): void {
    const shown = (text: string): string =>
      this.prompt.secret ? '*'.repeat(text.length) : text.replaceAll('\t', ' ');
    const lead = this.#sought === undefined ? this.prompt.text : `(reverse-i-search)\`${this.#sought}': `;
    const head = lead + shown(this.#before);
    const cursor = this.#positionAfter(head);
    const end = this.#positionAfter(head + shown(this.#after));
    this.hide();
    // A terminal moves on from a full row only when the next character comes.
    const wrap = end.column === 0 && end.row > 0 ? ' ' : '';
    const prompt = `\x1b[1m${lead}\x1b[22m`;
    this.#screen.write(
      `${prompt}${shown(this.text)}${wrap}${cursorUp(end.row - cursor.row)}\x1b[${cursor.column + 1}G`,
    );
    this.#row = cursor.row;
  }

  /** False if the key is no part of a search. Such a key ends one, and leaves the line that was found. */
  #search(key: Key): boolean {
    const sought = this.#sought;
    if (key === 'search') this.#sought = sought ?? '';
    else if (sought !== undefined && typeof key === 'object') this.#sought = sought + key.text;
    else this.#sought = key === 'erase' ? sought?.slice(0, -1) : undefined;
    const text = this.#sought;
    const newest = key === 'erase' ? this.#lines.length - 2 : this.#index - Number(key === 'search');
    if (text) this.#recall(this.#lines.findLastIndex((line, at) => at <= newest && line.includes(text)));
    return text !== undefined;
  }

  #edit(key: Key): void {
    const previous = /.?$/su.exec(this.#before.slice(-2))![0].length;
    const next = /^.?/su.exec(this.#after)![0].length;
    const cursor = this.#before.length;
    const wordStart = (): number => this.#before.trimEnd().lastIndexOf(' ') + 1;
    if (typeof key === 'object') this.#before += key.text;
    else if (key === 'left') this.#moveTo(cursor - previous);
    else if (key === 'right') this.#moveTo(cursor + next);
    else if (key === 'word-left') this.#moveTo(wordStart());
    else if (key === 'word-right') this.#moveTo(cursor + /^\s*\S*/.exec(this.#after)![0].length);
    else if (key === 'home') this.#moveTo(0);
    else if (key === 'end') this.#moveTo(this.text.length);
    else if (key === 'older' || key === 'newer') this.#recall(this.#index + (key === 'older' ? -1 : 1));
    else if (key === 'erase') this.#before = this.#before.slice(0, cursor - previous);
    else if (key === 'erase-word') this.#before = this.#before.slice(0, wordStart());
    else if (key === 'erase-to-start') this.#before = '';
    else if (key === 'erase-to-end') this.#after = '';
    else if (key === 'delete' || key === 'end-of-input') this.#after = this.#after.slice(next);
  }

  #moveTo(cursor: number): void {
    const { text } = this;
    [this.#before, this.#after] = [text.slice(0, cursor), text.slice(cursor)];
  }

  #recall(index: number): void {
    const line = this.#lines[index];
    if (line === undefined) return;
    this.#lines[this.#index] = this.text;
    [this.#index, this.#before, this.#after] = [index, line, ''];
  }

  /** Types what the candidates share, or lists them if that adds nothing. */
  async #complete(): Promise<void> {
    const completion = await this.prompt.complete?.(this.#before).catch(() => undefined);
    if (!completion?.candidates[0]) return;
    const { start, candidates } = completion;
    const shared = candidates.reduce(sharedStart);
    const isWhole = candidates.length === 1;
    if (isWhole || start + shared.length > this.#before.length) {
      this.#before = this.#before.slice(0, start) + shared + (isWhole && !shared.endsWith('/') ? ' ' : '');
    } else {
      this.hide();
      this.#screen.write(columnsOf(candidates, this.#screen.cols));
    }
  }

  #positionAfter(text: string): { row: number; column: number } {
    const { cols } = this.#screen;
    let [row, column] = [0, 0];
    for (const character of text) {
      const width = widthOf(character);
      if (column + width > cols) [row, column] = [row + 1, 0];
      column += width;
    }
    return column === cols ? { row: row + 1, column: 0 } : { row, column };
  }
}

/** xterm goes by Unicode 6, in which no emoji is wide. */
function widthOf(character: string): number {
  return character < '\u0300' || /\p{Emoji_Presentation}/u.test(character) ? 1 : stringWidth(character);
}

function cursorUp(rows: number): string {
  return rows > 0 ? `\x1b[${rows}A` : '';
}

function sharedStart(first: string, second: string): string {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return first.slice(0, length);
}

function columnsOf(candidates: readonly string[], screenWidth: number): string {
  const names = candidates
    .slice(0, MAX_LISTED_CANDIDATES)
    .map((candidate) => /[^/]*\/?$/.exec(candidate)![0]);
  if (candidates.length > names.length) names.push(`(${candidates.length - names.length} more)`);
  const width = Math.max(...names.map(({ length }) => length)) + 2;
  const perRow = Math.max(Math.floor(screenWidth / width), 1);
  const endsRow = (index: number): boolean => (index + 1) % perRow === 0 || index === names.length - 1;
  return names.map((name, index) => (endsRow(index) ? `${name}\n` : name.padEnd(width))).join('');
}
