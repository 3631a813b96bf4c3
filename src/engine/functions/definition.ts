import type { Utf8Text } from '../columns/utf8-text.ts';
import type { Utf8Vector, Vector } from '../columns/vector.ts';
import type { Field, HiveType } from '../types/type.ts';
import type { Value } from '../types/value.ts';

/** One definition feeds the analyser, SHOW and DESCRIBE FUNCTION, the editor and the manual. */
export type FunctionDefinition = ScalarFunction | AggregateFunction | WindowFunction | TableFunction;

interface Described {
  /** In lower case. An operator is a function named by its symbol. */
  readonly name: string;
  readonly aliases?: readonly string[];
  /** `substr(text, start[, length])` */
  readonly usage: string;
  readonly description: string;
  /** A whole query and its rows as Hive prints them, tabs between cells. It runs as a test. */
  readonly example: { readonly query: string; readonly result: string };
}

/** What is known of an argument before any row is read. */
export interface Argument {
  readonly type: HiveType;
  /** Its value, if it is the same for every row. */
  readonly constant?: Value;
}

/** What a function may ask of the statement that calls it. */
export interface CallContext {
  readonly user: string;
  readonly database: string;
  /** When the statement began, in milliseconds since 1970. */
  readonly now: number;
  /** The session's, as `zoneIdOf` spells it. */
  readonly timeZone: string;
  readonly random: () => number;
  readonly setting: (key: string) => string | undefined;
  /** The lines of a file; undefined if there is no such file. */
  readonly linesOf?: (path: string) => ReadonlySet<string> | undefined;
  /** The numbering of the rows that go into the table for which the statement is being analysed, if there is one. */
  readonly rowNumbering?: () => RowNumbering | undefined;
}

export interface RowNumbering {
  /** Higher than that of any earlier write that numbered rows of the table. */
  readonly writeId: number;
  nextRow: number;
}

/** Thrown by `bind`; the analyser adds the position. Hive's numbers: 10014 wrong arguments, 10015 count, 10016 type. */
export class ArgumentError extends Error {
  readonly code: number;
  /** The argument at fault, counted from 0. */
  readonly position?: number;

  constructor(code: number, message: string, position?: number) {
    super(message);
    this.code = code;
    this.position = position;
  }
}

/** What a text argument stands for, where a constant is often miswritten. `notes/` checks the constant. */
export type TextRole =
  'time-pattern' | 'time-zone' | 'trunc-unit' | 'json-path' | 'like-pattern' | 'separator';

export interface Signature {
  /** By position. */
  readonly roles?: readonly (TextRole | undefined)[];
  /** One for each argument. The analyser casts the arguments to these. */
  readonly parameters: readonly HiveType[];
  /** Takes the place of that cast, for a function of one argument that converts in a way of its own. */
  readonly conversion?: { readonly name: string; readonly body: Body };
}

/**
 * The forms that the compiler writes inline.
 *
 * - Arithmetic takes two numbers of the result's type, or, for a DECIMAL result, two DECIMALs of any scales.
 *   `/` gives DOUBLE or DECIMAL only. Dates and intervals are ordinary calls.
 * - Comparisons and `in` (a value, then its candidates) take operands of one type. Text types count as one,
 *   and so do DECIMALs of one scale.
 * - `and` and `or` take any number of operands.
 * - `case` takes pairs of condition and result, then the ELSE, which is always there. It and `coalesce` are lazy.
 */
export type Operator = ArithmeticOperator | ComparisonOperator | LogicalOperator | 'in' | 'case' | 'coalesce';
export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%';
export type ComparisonOperator = '=' | '<>' | '<' | '<=' | '>' | '>=' | '<=>';
type LogicalOperator = 'and' | 'or' | 'not' | 'isnull' | 'isnotnull';

/** Takes and gives values as `types/value.ts` holds them. Each body declares its own parameter types. */
export type Body = (...args: never[]) => Value;

/**
 * A body for text that is held as bytes, which must give the answers of the ordinary one. Each text argument comes as a
 * `Utf8Text`. A function that gives text is first handed one of its own, to fill and return.
 */
export type ByteBody = (...args: never[]) => Value | Utf8Text;

/**
 * A body for a whole vector of UTF-8, which is the first argument. It must give the answers of the ordinary one, or
 * nothing, which leaves the batch to that.
 */
export type VectorBody = (texts: Utf8Vector, argument: (index: number) => Vector) => Vector | undefined;

/** What lets a call run faster. None of it changes an answer. */
export interface Shortcuts {
  readonly onBytes?: ByteBody;
  readonly onVector?: VectorBody;
  /** The result depends only on `floor(first argument / resolution)`, as a date does on a timestamp's day. */
  readonly resolution?: number;
  /** For BIGINTs that are held in 64 bits. It must wrap its result with `BigInt.asIntN`, which keeps it in a register. */
  readonly onInt64?: (a: bigint, b: bigint) => bigint;
  /** The result is NULL if the second argument is 0, which `onInt64` is then not given. */
  readonly divides?: boolean;
}

export interface BoundCall extends Signature, Shortcuts {
  readonly returns: HiveType;
  readonly body: Body;
  /** Unless this is set, a NULL argument makes the result NULL and `body` is not called. */
  readonly takesNulls?: boolean;
  /** May answer differently for the same arguments, so it is never folded, moved or remembered. */
  readonly volatile?: boolean;
}

export interface BoundOperator extends Signature {
  readonly returns: HiveType;
  readonly operator: Operator;
}

export interface ScalarFunction extends Described {
  readonly kind: 'scalar';
  readonly bind: (args: readonly Argument[], context: CallContext) => BoundCall | BoundOperator;
}

/** Serves groups and window frames alike. `add` and `merge` may change their first argument and return it. */
export interface Fold<State = unknown> {
  /** Its state is the list of the first argument's values, which all such folds of that argument can share. */
  readonly keepsValues?: boolean;
  start(): State;
  add(state: State, ...args: never[]): State;
  /** Appends the rows of `later`, which must stay as it is and share nothing changeable with the result. */
  merge(state: State, later: State): State;
  /** Leaves the state usable, and shares nothing changeable with it. */
  result(state: State): Value;
  /** For a fold whose states are growing arrays or maps: the bytes that have been added to all of them. */
  readonly bytes?: () => number;
  readonly sorted?: Sorted;
  /** A cheaper fold with the same result, if it is given each value only once. */
  readonly ofDistinct?: Fold;
}

/** For a fold whose state is a list of numbers, of which only the ascending order matters. */
export interface Sorted {
  /** With more values than this, `ofUnsorted` would keep Stop waiting. */
  readonly mostUnsorted: number;
  /** The fold's result for values in any order. It may rearrange them. */
  ofUnsorted(values: Float64Array): Value;
  /** Takes `count` values in ascending order, and holds only a few. */
  reader(count: number): { add(value: number): void; result(): Value };
}

export interface BoundAggregate extends Signature {
  readonly returns: HiveType;
  readonly fold: Fold;
  /** Unless this is set, rows with a NULL argument are skipped. */
  readonly takesNulls?: boolean;
}

export interface AggregateFunction extends Described {
  readonly kind: 'aggregate';
  /** `count(*)` has no arguments. */
  readonly bind: (args: readonly Argument[], context: CallContext) => BoundAggregate;
}

/** The rows of one window partition: `start` to `end` of the sorted input. Each array is indexed by those rows. */
export interface WindowPartition {
  readonly start: number;
  readonly end: number;
  /** The rows to number: all, or a piece of a partition that has spilled. The arrays may then hold only the piece. */
  readonly from: number;
  readonly to: number;
  /** How many runs of rows that tie begin before `from`. */
  readonly earlierPeerGroups: number;
  /** The rows that tie with a row on ORDER BY are `peerStart[row]` to `peerEnd[row]`. Ends are exclusive. */
  readonly peerStart: Int32Array;
  readonly peerEnd: Int32Array;
  /** Filled only for a function that sets `usesFrame`. A frame with `frameEnd <= frameStart` is empty. */
  readonly frameStart: Int32Array;
  readonly frameEnd: Int32Array;
}

/**
 * A window function either computes a number for each row, or picks the row whose first argument it returns.
 * It fills `out[from]` to `out[to - 1]`.
 */
export type BoundWindow = Signature & { readonly returns: HiveType; readonly usesFrame?: boolean } & (
    | { readonly number: (partition: WindowPartition, out: Float64Array) => void }
    | {
        /** -1 picks no row: the result is then argument `otherwise` of the current row, or NULL. */
        readonly pick: (
          partition: WindowPartition,
          out: Int32Array,
          isNull: (row: number) => boolean,
        ) => void;
        readonly otherwise?: number;
        /** The same choice as an aggregate, for a partition that has spilled: over the frame, or the one row at `offset`. */
        readonly asAggregate?: Pick<BoundAggregate, 'fold' | 'takesNulls'> & { readonly offset?: number };
      }
  );

export interface WindowFunction extends Described {
  readonly kind: 'window';
  readonly bind: (args: readonly Argument[], context: CallContext) => BoundWindow;
}

export interface BoundTableFunction extends Signature {
  /** With the names that they have when the query gives none. */
  readonly columns: readonly Field[];
  /** Calls `emit` with the cells of each row it makes. NULL arguments are passed on. */
  readonly body: (emit: (...cells: Value[]) => void, ...args: never[]) => void;
}

export interface TableFunction extends Described {
  readonly kind: 'table';
  readonly bind: (args: readonly Argument[], context: CallContext) => BoundTableFunction;
}
