import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextBuilder } from '../../columns/text-builder.ts';
import { boxedVector, vectorOf } from '../../columns/vector.ts';
import { arrayType, INT, STRING } from '../../types/type.ts';
import { anyRows, anyType, encode, SEEDED } from '../testing/tables.ts';
import { KeyIndex } from './key-index.ts';

const nameOf = (row) => JSON.stringify(row.map((value) => `${typeof value} ${value}`));

test('ids agree with a Map, whatever form the vectors take', () => {
  const steps = fc
    .array(anyType, { maxLength: 3 })
    .chain((types) =>
      fc.tuple(
        fc.constant(types),
        fc.array(fc.tuple(anyRows(types), fc.nat(2), fc.boolean()), { maxLength: 5 }),
      ),
    );
  fc.assert(
    fc.property(steps, ([types, batches]) => {
      const index = new KeyIndex(types);
      const model = new Map();
      for (const [rows, form, adding] of batches) {
        const keys = types.map((type, column) =>
          encode(
            type,
            rows.map((row) => row[column]),
            form,
          ),
        );
        const expected = rows.map(nameOf).map((name) => {
          if (adding && !model.has(name)) model.set(name, model.size);
          return model.get(name) ?? -1;
        });
        expect([...(adding ? index.insert(keys, rows.length) : index.find(keys, rows.length))]).toEqual(
          expected,
        );
        expect(index.size).toBe(model.size);
      }
    }),
    SEEDED,
  );
});

test('ids survive the move from arrays to hashing', () => {
  const index = new KeyIndex([INT, INT]);
  const batch = (from) => {
    const values = Array.from({ length: 3000 }, (_, row) => (from + row) ** 2 * (row % 2 ? 1 : -1));
    return [
      vectorOf(INT, values),
      vectorOf(
        INT,
        values.map((value) => (value % 4999) | 0),
      ),
    ];
  };
  const starts = [0, 3000, 6000, 9000];
  const expected = (from) => Int32Array.from({ length: 3000 }, (_, row) => from + row);
  for (const from of starts) expect(index.insert(batch(from), 3000)).toEqual(expected(from));
  for (const from of starts) expect(index.find(batch(from), 3000)).toEqual(expected(from));
});

test('texts keep their ids past the size of a small table', () => {
  const index = new KeyIndex([STRING]);
  const texts = [null, '', ...Array.from({ length: 80_000 }, (_, at) => `text ${at}`)];
  const ids = texts.map((_, at) => at).join();
  expect(index.insert([boxedVector(texts)], texts.length).join()).toBe(ids);
  expect(index.find([boxedVector([...texts, 'other'])], texts.length + 1).join()).toBe(`${ids},-1`);
});

test('different bytes that decode alike are one key', () => {
  const ranges = { bytes: Uint8Array.of(0x61, 0xfe, 0xff), length: 1 };
  const [builder, index] = [new TextBuilder(), new KeyIndex([STRING])];
  const idOf = (at) =>
    index.insert(
      [builder.build({ ...ranges, starts: Int32Array.of(at), ends: Int32Array.of(at + 1) })],
      1,
    )[0];
  expect([0, 1, 2, 0].map(idOf)).toEqual([0, 1, 1, 0]);
});

test('complex keys that print alike stay apart', () => {
  const keys = [['a', 'b'], ['a,b'], ['a', 'b'], [null], ['null'], [], ['']];
  expect([...new KeyIndex([arrayType(STRING)]).insert([boxedVector(keys)], keys.length)]).toEqual([
    0, 1, 0, 2, 3, 4, 5,
  ]);
});

test('integers that go into hashed tuples as they are keep NULL, 0 and negative numbers apart', () => {
  const special = [null, 0, -1, -(2 ** 31), 2 ** 31 - 1];
  const batches = fc.array(fc.tuple(fc.nat(1e6), fc.nat(2), fc.boolean()), { minLength: 2, maxLength: 4 });
  const property = fc.property(fc.integer({ min: 2, max: 4 }), batches, (width, steps) => {
    const [index, model] = [new KeyIndex(new Array(width).fill(INT)), new Map()];
    for (const [step, [seed, form, adding]] of steps.entries()) {
      const cell = (row, column) => {
        const some = Math.imul((row + seed) % 5000, 0x9e3779b1 + 2 * column) >>> 9;
        return row % 4 === 0 ? special[some % 5] : (some % 900) - 450;
      };
      const columns = Array.from({ length: width }, (_, at) =>
        Array.from({ length: 2000 }, (_, row) => cell(row, at)),
      );
      const isAdding = adding || step === 0;
      const expected = columns[0].map((_, row) => {
        const name = nameOf(columns.map((column) => column[row]));
        if (isAdding && !model.has(name)) model.set(name, model.size);
        return model.get(name) ?? -1;
      });
      const keys = columns.map((values) => encode(INT, values, form));
      expect((isAdding ? index.insert(keys, 2000) : index.find(keys, 2000)).join()).toBe(expected.join());
    }
    expect([0, 1, 2, 3].slice(0, width).filter((at) => !index.encoderOf(at))).toHaveLength(2);
  });
  fc.assert(property, { ...SEEDED, numRuns: 20 });
});
