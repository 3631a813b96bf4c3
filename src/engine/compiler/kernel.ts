import type { Utf8Strings, Utf8Text } from '../columns/utf8-text.ts';
import type { Codes, Numbers } from '../columns/vector.ts';
import type { Value } from '../types/value.ts';

/** A column as generated code reads it: row `i` is at `codes[i]` if there are codes, else at `i`. */
export interface Input {
  readonly values: Numbers | BigInt64Array | readonly Value[] | Utf8Rows;
  readonly nulls: Uint8Array | null;
  readonly codes: Codes | null;
  readonly isDictionary?: boolean;
}

/** The rows of a `Utf8Vector`, with the two ways of reading one. */
export interface Utf8Rows {
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly text: Utf8Text;
  readonly strings: Utf8Strings;
}

export type Kernel = (
  inputs: readonly Input[],
  constants: readonly unknown[],
  length: number,
  state: unknown,
) => unknown;

const MAX_KERNELS = 2000;
const kernels = new Map<string, Kernel>();

/**
 * The only place where text becomes code. Source holds no name or value of the user's, so queries of one shape
 * share a kernel, and with it the machine code that the JavaScript engine has made of it.
 */
export function compileKernel(source: string): Kernel {
  const kernel =
    kernels.get(source) ??
    // oxlint-disable-next-line no-new-func, typescript/no-implied-eval
    (new Function('inputs', 'constants', 'length', 'state', `'use strict';\n${source}`) as Kernel);
  // A Map keeps the order of insertion, so its first key is the least recently used.
  kernels.delete(source);
  kernels.set(source, kernel);
  if (kernels.size > MAX_KERNELS) kernels.delete(kernels.keys().next().value!);
  return kernel;
}
