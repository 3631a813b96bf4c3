import { type Cell, textOf } from '../chunk.ts';
import type { Findings } from '../findings.ts';
import type { FileRecord } from './records.ts';

type JsonObject = Map<string, Cell>;

/** The part that is the top object itself. */
const WHOLE = '$';

/** The arrays of objects within an object, by their paths. */
function recordArrays(object: JsonObject, prefix = ''): [string, Cell[]][] {
  return [...object].flatMap(([key, member]): [string, Cell[]][] => {
    if (member instanceof Map) return recordArrays(member, `${prefix}${key}.`);
    return Array.isArray(member) && member[0] instanceof Map ? [[prefix + key, member]] : [];
  });
}

function recordOf(names: readonly string[], values: readonly Cell[]): JsonObject {
  return new Map(values.map((value, at) => [names[at] ?? `column${at + 1}`, value]));
}

/** pandas keeps the labels of its rows apart. They are data too, unless they only count the rows. */
function withIndex(records: JsonObject[], index: Cell | undefined): JsonObject[] {
  if (!Array.isArray(index) || index.every((label, at) => textOf(label) === String(at))) return records;
  const name = records[0]?.has('index') ? 'row index' : 'index';
  return records.map((record, at) => new Map([[name, index[at] ?? null], ...record]));
}

/** `{"columns": ["a", "b"], "data": [[1, 2], [3, 4]]}` */
function namedArrays(object: JsonObject): Cell[] | undefined {
  const [names, rows] = [object.get('columns'), object.get('data') ?? object.get('rows')];
  if (!Array.isArray(names) || !names.every((name) => typeof name === 'string')) return undefined;
  if (new Set(names).size < names.length || !Array.isArray(rows)) return undefined;
  if (!rows.every((row) => Array.isArray(row))) return undefined;
  return withIndex(
    rows.map((row) => recordOf(names, row)),
    object.get('index'),
  );
}

/** `{"a": [1, 3], "b": [2, 4]}`, or as pandas writes it, `{"a": {"0": 1, "1": 3}, "b": {"0": 2, "1": 4}}` */
function columnWise(object: JsonObject): Cell[] | undefined {
  const members = [...object.values()];
  if (!members.every((member) => member instanceof Map || Array.isArray(member))) return undefined;
  const indexes = new Set(members.map((member) => [...member.keys()].join()));
  if (indexes.size !== 1 || !/^(0|\d+(,\d+)+)$/.test([...indexes][0]!)) return undefined;
  const [names, columns] = [[...object.keys()], members.map((member) => [...member.values()])];
  const cellsAt = (row: number): Cell[] => columns.map((column) => column[row]!);
  const index = [...members[0]!.keys()].map(String);
  return withIndex(
    index.map((_, row) => recordOf(names, cellsAt(row))),
    index,
  );
}

/** `{"u1": {"name": "Ann"}, "u2": {"name": "Bo"}}` */
function keyed(object: JsonObject): Cell[] | undefined {
  const members = [...object.values()];
  if (members.length < 2 || !members.every((member) => member instanceof Map)) return undefined;
  const isShared = (key: string): boolean => members.every((member) => member.has(key));
  if (![...members[0]!.keys()].some(isShared) || members.some((member) => member.has('key')))
    return undefined;
  return [...object.keys()].map((key, at) => new Map([['key', key], ...members[at]!]));
}

const LAYOUTS = [
  [namedArrays, 'The rows are the inner arrays, under the names in columns.'],
  [columnWise, 'Each member of the object is read as a column.'],
  [keyed, 'Each member of the object is read as a row, with its name in the column key.'],
] as const;

function rowsIn(object: JsonObject, findings: Findings): { rows: Cell[]; how: string } | undefined {
  const arrays = new Map(recordArrays(object));
  if (arrays.size > 0) {
    const part = findings.choosePart(
      new Map(Array.from(arrays, ([path, rows]) => [path, [[textOf(rows[0]!)]]])),
      'array',
    );
    const how = `The rows are the elements of ${part}; the rest of the file is left out.`;
    return { rows: arrays.get(part)!, how };
  }
  for (const [layout, how] of LAYOUTS) {
    const rows = layout(object);
    if (rows) return { rows, how };
  }
  return undefined;
}

/** A file of one object mostly holds many rows, as in `{"count": 2, "results": [...]}`. */
export function unwrapped(only: FileRecord, findings: Findings): FileRecord[] {
  const found = only.value instanceof Map && findings.options.part !== WHOLE && rowsIn(only.value, findings);
  if (!found) return [only];
  findings.note('records', found.how, { label: 'Read the file as one row', options: { part: WHOLE } });
  findings.unit = 'record';
  return found.rows.map((value, at) => ({ value, line: at + 1 }));
}
