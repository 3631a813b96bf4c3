// WebAssembly's binary format, as far as a module of one function over an imported memory needs it.

/** Bytes, nested so that joining code copies nothing. */
export type Code = readonly (number | Code)[];

export const VALUE_TYPES = { i32: 0x7f, i64: 0x7e, v128: 0x7b } as const;

/** LEB128. */
export function unsigned(value: number): Code {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

/** Signed LEB128. */
export function signed(value: bigint): Code {
  const low = Number(value & 0x7fn);
  return value >= -64n && value < 64n ? [low] : [low | 0x80, signed(value >> 7n)];
}

function flattened(code: Code, bytes: number[] = []): number[] {
  for (const part of code) {
    if (typeof part === 'number') bytes.push(part);
    else flattened(part, bytes);
  }
  return bytes;
}

function sized(code: Code): Code {
  const bytes = flattened(code);
  return [unsigned(bytes.length), bytes];
}

const list = (items: Code): Code => [unsigned(items.length), items];
const name = (text: string): Code => list(Array.from(text, (letter) => letter.charCodeAt(0)));
const section = (id: number, item: Code): Code => [id, sized(list([item]))];

const MAGIC_AND_VERSION = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTIONS = { type: 1, import: 2, function: 3, export: 7, code: 10 };
const [FUNCTION_TYPE, MEMORY_WITHOUT_MAXIMUM, FIRST_FUNCTION, END] = [0x60, [2, 0, 0], [0, 0], 0x0b];

/** A module that imports `heap.memory` and exports one function, which takes and returns 32-bit integers. */
export function encodeModule(
  exported: string,
  parameterCount: number,
  localTypes: readonly number[],
  body: Code,
): Uint8Array<ArrayBuffer> {
  const parameters = new Array<number>(parameterCount).fill(VALUE_TYPES.i32);
  return Uint8Array.from(
    flattened([
      MAGIC_AND_VERSION,
      section(SECTIONS.type, [FUNCTION_TYPE, list(parameters), list([VALUE_TYPES.i32])]),
      section(SECTIONS.import, [name('heap'), name('memory'), MEMORY_WITHOUT_MAXIMUM]),
      section(SECTIONS.function, [0]),
      section(SECTIONS.export, [name(exported), FIRST_FUNCTION]),
      section(SECTIONS.code, sized([list(localTypes.map((type) => [1, type])), body, END])),
    ]),
  );
}
