import { JsonNumber } from '../../engine/values.ts';
import { type Cell, textOf } from '../chunk.ts';
import { figureOf } from './numbers.ts';
import { TextProfile } from './text-profile.ts';

/** An object with more keys than this, over all rows, is a map rather than a record. */
const MAX_FIELDS = 200;
/** What lies deeper stays JSON text. */
const MAX_DEPTH = 20;

/** All that has been seen at one place of the records: in a column, or in an array or object within one. */
export class Shape {
  text?: TextProfile;
  element?: Shape;
  members?: Map<string, Shape>;
  /** The shape of all members together. */
  anyMember?: Shape;
  /** Whether anything but NULL and blanks has been seen. */
  isFilled = false;
  readonly #statesTypes: boolean;
  readonly #depth: number;

  /** JSON and workbooks state which values are text. In CSV and XML, text may spell anything. */
  constructor(statesTypes: boolean, depth = 0) {
    this.#statesTypes = statesTypes;
    this.#depth = depth;
  }

  /** Text in one row and an array in another, say. */
  get isMixed(): boolean {
    const hasText = this.text && (this.text.value ?? this.text.missingMark ?? this.text.nullWord);
    return [hasText, this.element, this.members].filter(Boolean).length > 1;
  }

  get isMap(): boolean {
    return this.members !== undefined && (this.members.size === 0 || this.members.size > MAX_FIELDS);
  }

  add(cell: Cell, line: number): void {
    if (cell === null) return;
    this.isFilled ||= typeof cell !== 'string' || cell.trim() !== '';
    if (typeof cell === 'string')
      (this.text ??= new TextProfile()).add(cell, line, this.#statesTypes ? 'text' : undefined);
    else if (cell instanceof JsonNumber)
      (this.text ??= new TextProfile()).add(figureOf(cell), line, 'number');
    else if (Array.isArray(cell) && this.#depth < MAX_DEPTH) {
      this.element ??= new Shape(this.#statesTypes, this.#depth + 1);
      for (const item of cell) this.element.add(item, line);
    } else if (cell instanceof Map && this.#depth < MAX_DEPTH) this.#addMembers(cell, line);
    else (this.text ??= new TextProfile()).add(textOf(cell), line);
  }

  #addMembers(object: ReadonlyMap<string, Cell>, line: number): void {
    const members = (this.members ??= new Map<string, Shape>());
    // `anyMember` starts at the greatest depth, or the work would double with each level of nesting.
    this.anyMember ??= new Shape(this.#statesTypes, MAX_DEPTH);
    for (const [key, member] of object) {
      if (!members.has(key) && members.size <= MAX_FIELDS)
        members.set(key, new Shape(this.#statesTypes, this.#depth + 1));
      members.get(key)?.add(member, line);
      this.anyMember.add(member, line);
    }
  }
}
