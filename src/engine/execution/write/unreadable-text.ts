import type { Batch } from '../../columns/batch.ts';
import { type Dictionary, type Utf8Vector, valueAt, type Vector } from '../../columns/vector.ts';
import { fileKindOf, serdeKindOf } from '../../formats/registry.ts';
import type { Storage } from '../../metastore/model.ts';
import { type HiveType, isPrimitive, isText, partsOf } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { UnreadableText } from '../facts.ts';

type Layout = Pick<Storage, 'columns' | 'serde' | 'inputFormat' | 'serdeProperties'>;

/** The ASCII characters that a text file cannot give back, in a value and in an item of a complex value. */
function marksOf(
  storage: Layout,
  properties: ReadonlyMap<string, string>,
): { inValue: string; inItem: string } {
  const property = (key: string): string | undefined =>
    properties.get(key) ?? storage.serdeProperties.get(key);
  const serde = fileKindOf(storage.inputFormat) === 'text' && serdeKindOf(storage.serde);
  if (serde === 'csv')
    return { inValue: (property('escapeChar') ?? '"') === '"' ? '\n\r\\' : '\n\r', inItem: '' };
  if (serde === 'multi-delimited') return { inValue: '\n\r', inItem: '' };
  if (serde !== 'delimited') return { inValue: '', inItem: '' };
  if (property('escape.delim') !== undefined)
    return {
      inValue: property('serialization.escape.crlf')?.toLowerCase() === 'true' ? '' : '\n\r',
      inItem: '',
    };
  const mark = (declared: string | undefined, usual: string): string => {
    const character = /^\d+$/.test(declared ?? '')
      ? String.fromCharCode(Number(declared))
      : (declared?.[0] ?? usual);
    return character < '\x80' ? character : '';
  };
  const takesRest = property('serialization.last.column.takes.rest')?.toLowerCase() === 'true';
  const field = takesRest ? '' : mark(property('field.delim') ?? property('serialization.format'), '\x01');
  return { inValue: `\n\r${field}`, inItem: mark(property('collection.delim'), '\x02') };
}

function anyOf(marks: string): RegExp {
  const escapes = Array.from(marks, (mark) => `\\x${mark.charCodeAt(0).toString(16).padStart(2, '0')}`);
  return new RegExp(`[${escapes.join('')}]`);
}

function holdsText(type: HiveType): boolean {
  return isPrimitive(type) ? isText(type) : partsOf(type).some(holdsText);
}

/** The first text within a value that holds one of the marks. */
function markedText(value: Value, marks: RegExp): string | undefined {
  if (typeof value === 'string') return marks.test(value) ? value : undefined;
  let found: string | undefined;
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length && found === undefined; at++) found = markedText(value[at], marks);
  } else if (value instanceof Map) {
    for (const key of value.keys()) found ??= markedText(key, marks) ?? markedText(value.get(key), marks);
  }
  return found;
}

/** Counts the values that a text file will not give back as they are written, such as one with a line break. */
export class UnreadableTextWatch {
  readonly #storage: Layout;
  readonly #marks: ReturnType<typeof marksOf>;
  readonly #isMark = new Uint8Array(256);
  /** How many entries of each dictionary are known to be clean. */
  readonly #cleanEntries = new WeakMap<Dictionary, number>();
  readonly #found = new Map<number, { count: number; first: string; character: string }>();

  constructor(storage: Layout, tableProperties: ReadonlyMap<string, string> = new Map()) {
    this.#storage = storage;
    this.#marks = marksOf(storage, tableProperties);
    for (const mark of this.#marks.inValue) this.#isMark[mark.charCodeAt(0)] = 1;
  }

  add(batch: Batch): void {
    const { inValue, inItem } = this.#marks;
    if (inValue === '') return;
    for (const [at, { type }] of this.#storage.columns.entries()) {
      if (!holdsText(type)) continue;
      const vector = batch.column(at);
      const marks = isPrimitive(type) ? inValue : inValue + inItem;
      const pattern = anyOf(marks);
      if (this.#isClean(vector, pattern)) continue;
      for (let row = 0; row < batch.length; row++) {
        const first = markedText(valueAt(vector, row), pattern);
        if (first === undefined) continue;
        if (!this.#found.has(at))
          this.#found.set(at, {
            count: 0,
            first,
            character: marks.split('').find((mark) => first.includes(mark))!,
          });
        this.#found.get(at)!.count++;
      }
    }
  }

  /** `target` is the table's name or the folder's path. */
  facts(target: string): UnreadableText[] {
    return Array.from(this.#found, ([at, found]) => ({
      kind: 'unreadable-text',
      target,
      column: this.#storage.columns[at]!.name,
      ...found,
    }));
  }

  /** A quick test that makes no string. False if the rows need a closer look. */
  #isClean(vector: Vector, marks: RegExp): boolean {
    if (vector.kind === 'utf8') return !this.#holdsMark(vector);
    if (vector.kind !== 'dictionary') return false;
    const { dictionary } = vector;
    let clean = this.#cleanEntries.get(dictionary) ?? 0;
    while (clean < dictionary.length && markedText(dictionary[clean]!, marks) === undefined) clean++;
    this.#cleanEntries.set(dictionary, clean);
    return clean === dictionary.length;
  }

  #holdsMark({ bytes, starts, ends, length }: Utf8Vector): boolean {
    const isMark = this.#isMark;
    let found = 0;
    for (let row = 0; row < length; row++)
      for (let at = starts[row]!, end = ends[row]!; at < end; at++) found |= isMark[bytes[at]!]!;
    return found !== 0;
  }
}
