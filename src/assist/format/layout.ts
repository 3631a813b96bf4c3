// Where lines break. Whatever fits stays on one line; what does not is parted at its weakest joints first.
import { runsOf } from '../split-runs.ts';
import type { ReadWord } from './words.ts';
import type { Writer } from './writer.ts';

const LINE_WIDTH = 90;

/** Parentheses, or CASE and END, with what they hold. */
interface Group {
  readonly open: ReadWord;
  readonly parts: Part[];
  close: ReadWord;
}

type Part = ReadWord | Group;

const isGroup = (part: Part): part is Group => 'open' in part;
const isWord = (part: Part | undefined, ...spellings: string[]): boolean =>
  part !== undefined && !isGroup(part) && spellings.includes(part.spelling);

function nest(words: readonly ReadWord[]): Part[] {
  const whole: Part[] = [];
  const open: Group[] = [];
  for (const word of words) {
    const parts = open.at(-1)?.parts ?? whole;
    if (isWord(word, '(', 'CASE')) {
      open.push({ open: word, parts: [], close: word });
      parts.push(open.at(-1)!);
    } else if (isWord(word, ')', 'END')) open.pop()!.close = word;
    else parts.push(word);
  }
  return whole;
}

function flatten(parts: readonly Part[]): ReadWord[] {
  return parts.flatMap((part) => (isGroup(part) ? [part.open, ...flatten(part.parts), part.close] : part));
}

function listItems(parts: readonly Part[]): Part[][] {
  return runsOf(
    parts,
    (_, run) => isWord(run.at(-1), ',') && (run.at(-1) as ReadWord).rule !== 'column type',
  );
}

/** The AND of a BETWEEN parts nothing. */
function conditions(parts: readonly Part[]): Part[][] {
  return runsOf(
    parts,
    (part, run) =>
      isWord(part, 'ON', 'AND', 'OR') &&
      !isWord(
        run.findLast((each) => isWord(each, 'BETWEEN', 'AND')),
        'BETWEEN',
      ) &&
      !isWord(run[0], 'CREATE'),
  );
}

/** A subquery, a table's columns and a CASE of several branches take lines of their own, however short. */
function isTall(word: ReadWord, previous: ReadWord | undefined): boolean {
  if (word.rule === 'case expression')
    return word.spelling === 'WHEN' && previous?.rule !== 'case expression' && previous?.spelling !== 'CASE';
  return (
    (word.startsClause && word.rule !== 'window specification') ||
    (word.spelling === ',' && word.rule === 'column list')
  );
}

class Layout {
  readonly #writer: Writer;

  constructor(writer: Writer) {
    this.#writer = writer;
  }

  block(parts: readonly Part[], depth: number): void {
    const startsLine = (part: Part, run: readonly Part[]): boolean =>
      isGroup(part)
        ? part.open.rule === 'query term' && !isWord(run[0], 'CREATE')
        : part.startsClause || isWord(part, 'WHEN', 'ELSE');
    for (const clause of runsOf(parts, startsLine)) {
      const isSubclause =
        isWord(clause[0], 'FIELDS', 'COLLECTION', 'LINES') ||
        (isWord(clause[0], 'MAP', 'NULL') && isWord(clause[1], 'KEYS', 'DEFINED'));
      this.#writer.breakLine(depth + Number(isSubclause));
      this.#clause(clause, depth);
    }
  }

  #clause(parts: readonly Part[], depth: number): void {
    if (this.#writeFlat(parts)) return;
    const [first, ...others] = listItems(parts) as [Part[], ...Part[][]];
    if (others.length === 0) return this.#item(first, depth);
    if (isWord(first[0], 'WITH', 'FROM')) return this.#lines([first, ...others], depth);
    const isList = !isGroup(first[0]!) && first[0]!.startsClause;
    const headLength = isList ? (isWord(first[1], 'BY', 'DISTINCT', 'ALL') ? 2 : 1) : 0;
    for (const word of flatten(first.slice(0, headLength))) this.#writer.write(word);
    const itemDepth = depth + Number(isList);
    this.#writer.breakLine(itemDepth);
    this.#lines([first.slice(headLength), ...others], itemDepth);
  }

  /** One item a line, but a long run of bare constants fills its lines. */
  #lines(items: readonly Part[][], depth: number): void {
    const fills =
      items.length > 8 &&
      items.every(([first, , third]) => !third && !isGroup(first!) && first!.spelling === '');
    items.forEach((item, i) => {
      if (fills && this.#writeFlat(item)) return;
      if (i > 0) this.#writer.breakLine(depth);
      this.#item(item, depth);
    });
  }

  #item(parts: readonly Part[], depth: number): void {
    if (this.#writeFlat(parts)) return;
    conditions(parts).forEach((condition, i) => {
      const own = depth + Number(i > 0);
      const followsBlock = isWord(condition[0], 'ON') && this.#writer.column < 20;
      if (i > 0 && !followsBlock) this.#writer.breakLine(own);
      for (const part of condition) {
        if (!isGroup(part)) this.#writer.write(part);
        else if (!this.#writeFlat([part])) this.#openOut(part, own);
      }
    });
  }

  #openOut({ open, parts, close }: Group, depth: number): void {
    // The operand of a CASE stays beside it.
    const operand =
      open.spelling === 'CASE'
        ? parts.slice(
            0,
            parts.findIndex((part) => isWord(part, 'WHEN')),
          )
        : [];
    for (const word of [open, ...flatten(operand)]) this.#writer.write(word);
    if (parts.length > 0) {
      this.block(parts.slice(operand.length), depth + 1);
      this.#writer.breakLine(depth);
    }
    this.#writer.write(close);
  }

  /** Writes the parts on the current line, if they can stand there. */
  #writeFlat(parts: readonly Part[]): boolean {
    const words = flatten(parts);
    if (words.length === 0) return true;
    const width = words.reduce((sum, { text, isAttached }) => sum + text.length + Number(!isAttached), 0);
    const isShort = this.#writer.column + width <= LINE_WIDTH;
    if (!isShort || words.some((word, i) => i > 0 && isTall(word, words[i - 1]))) return false;
    if (this.#writer.hasLineComment(words[0]!.start, words.at(-1)!.start)) return false;
    for (const word of words) this.#writer.write(word);
    return true;
  }
}

export function layOut(words: readonly ReadWord[], writer: Writer): void {
  new Layout(writer).block(nest(words), 0);
}
