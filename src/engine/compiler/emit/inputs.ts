import { entriesAsUtf8 } from '../../columns/as-utf8.ts';
import { Utf8Strings, Utf8Text } from '../../columns/utf8-text.ts';
import type { Dictionary, Utf8Vector } from '../../columns/vector.ts';
import { exactOf } from '../../types/exact.ts';
import { type HiveType, isFloating } from '../../types/type.ts';
import type { Input, Utf8Rows } from '../kernel.ts';
import type { Source } from '../source.ts';
import { mayBeWide, NEVER, type Operand } from './operand.ts';
import type { Key } from './remember.ts';

export function utf8RowsOf(vector: Utf8Vector): Utf8Rows {
  return {
    starts: vector.starts,
    ends: vector.ends,
    text: Utf8Text.over(vector),
    strings: new Utf8Strings(vector),
  };
}

const entryRowsOf = (dictionary: Dictionary): Utf8Rows => utf8RowsOf(entriesAsUtf8(dictionary));

type Form = 'values' | 'numbers' | 'int64' | 'bytes';

function formOf({ values }: Input): Form {
  if (Array.isArray(values)) return 'values';
  if (values instanceof BigInt64Array) return 'int64';
  return ArrayBuffer.isView(values) ? 'numbers' : 'bytes';
}

/** The part of a kernel's signature that describes one input. Each shape gets its own, monomorphic kernel. */
export function shapeOf(input: Input): string {
  const { values, nulls, codes } = input;
  const width = (values as Uint8Array).BYTES_PER_ELEMENT ?? '';
  return `${formOf(input)}${input.isDictionary ? 'd' : width}${nulls ? 'n' : ''}${codes ? `c${codes.BYTES_PER_ELEMENT}` : ''} `;
}

/** Writes the code that reads row `i` of one of a kernel's inputs. */
export class InputReader {
  readonly form: Form;
  readonly #input: Input;
  readonly #source: Source;
  /** The names of its arrays, and of the row's place in them. */
  readonly #values: string;
  readonly #nulls: string;
  readonly #at: string;
  #hasDeclaredBytes = false;

  constructor(input: Input, index: number, source: Source) {
    const [values, nulls, codes] = [`values${index}`, `nulls${index}`, `codes${index}`];
    this.form = formOf(input);
    this.#input = input;
    this.#source = source;
    [this.#values, this.#nulls, this.#at] = [values, nulls, input.codes ? `${codes}[i]` : 'i'];
    source.prepare(
      `const { values: ${values}, nulls: ${nulls}, codes: ${codes} } = inputs[${index}]; // ${shapeOf(input)}`,
    );
    if (this.form === 'bytes') this.#declareBytes(values);
  }

  /** Whether `readBytes` may be called. */
  get hasBytes(): boolean {
    return this.form === 'bytes' || this.#input.isDictionary === true;
  }

  get nullTest(): string {
    const [values, at] = [this.#values, this.#at];
    if (this.form === 'values') return `(${values}[${at}] === null)`;
    if (this.form === 'bytes') return `(${values}_ends[i] < ${values}_starts[i])`;
    return this.#input.nulls ? `(${this.#nulls}[${at}] === 1)` : NEVER;
  }

  /** The value as `types/value.ts` holds it. */
  read(type: HiveType): Operand {
    const source = this.#source;
    const [values, cell] = [this.#values, `${this.#values}[${this.#at}]`];
    if (this.form === 'bytes') {
      const text = `${values}_strings.at(i, ${values}_starts[i], ${values}_ends[i])`;
      const isNull = source.define(this.nullTest);
      return { value: source.define(`${isNull} ? null : ${text}`), isNull, wide: false };
    }
    if (this.form === 'values') {
      const value = source.define(cell);
      return { value, isNull: `(${value} === null)`, wide: mayBeWide(type) };
    }
    if (this.#input.values instanceof Uint8Array) {
      // A condition seldom needs the test for NULL, so it is made only where it is used.
      return {
        value: source.define(`${cell} === 1`),
        isNull: this.nullTest,
        wide: false,
        isFalseIfNull: true,
      };
    }
    const stored = this.readStored();
    if (this.form === 'numbers') return stored;
    return {
      ...stored,
      value: source.define(`${source.callee('exact', exactOf)}(${stored.value})`),
      wide: true,
    };
  }

  /** A number or, of a 64-bit column, a `bigint`. */
  readStored(): Operand {
    return {
      value: this.#source.define(`${this.#values}[${this.#at}]`),
      isNull: this.#isNull(),
      wide: false,
    };
  }

  /** Emits the row's text as a `Utf8Text`. */
  readBytes(): Operand {
    const [source, values, at] = [this.#source, this.#values, this.#at];
    if (!this.#hasDeclaredBytes) this.#declareBytes(`${source.constant(entryRowsOf)}(${values})`);
    source.line(
      `${values}_text.start = ${values}_starts[${at}]; ${values}_text.end = ${values}_ends[${at}];`,
    );
    return { value: `${values}_text`, isNull: this.#isNull(), wide: false };
  }

  #isNull(): string {
    return this.nullTest === NEVER ? NEVER : this.#source.define(this.nullTest);
  }

  #declareBytes(rows: string): void {
    const names = ['starts', 'ends', 'text', 'strings'].map((name) => `${name}: ${this.#values}_${name}`);
    this.#source.prepare(`const { ${names.join(', ')} } = ${rows};`);
    this.#hasDeclaredBytes = true;
  }

  /** Code for the row's value as a numeric memo key, if it can be one. Values are rounded down to `resolution`. */
  key(type: HiveType, resolution: number): Key | undefined {
    const [values, at, isNull] = [this.#values, this.#at, this.nullTest];
    if (this.form === 'values')
      return this.#input.codes ? { number: at, isWhole: true, list: values } : undefined;
    if (this.form !== 'numbers') return undefined;
    const cell = `${values}[${at}]`;
    // NULL's key is 0.5 among whole numbers. Among fractions, NULL and -0 get NaN, which matches no memo entry.
    if (isFloating(type))
      return { number: `${isNull} || Object.is(${cell}, -0) ? NaN : ${cell}`, isWhole: false };
    const value = resolution > 1 ? `Math.floor(${cell} / ${resolution})` : cell;
    return { number: isNull === NEVER ? value : `${isNull} ? 0.5 : ${value}`, isWhole: true };
  }
}
