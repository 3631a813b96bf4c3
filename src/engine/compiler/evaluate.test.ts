import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Batch } from '../columns/batch.ts';
import { boxedVector, dictionaryVector, numericVector, valuesOf } from '../columns/vector.ts';
import { anyRows, anyType, encode, SEEDED } from '../execution/testing/tables.ts';
import { newColumn } from '../plan/columns.ts';
import { literal, operation } from '../plan/expression.ts';
import { casterFor } from '../types/cast.ts';
import { comparatorFor } from '../types/compare.ts';
import { BIGINT, BOOLEAN, DOUBLE, decimalType, INT, STRING } from '../types/type.ts';
import { compileExpression, compilePredicate, evaluateConstant } from './evaluate.ts';
import { bigintArithmetic, decimalArithmetic, naturalScale } from './exact-arithmetic.ts';

/** Checks an expression of some columns against a function of each row's values. */
function agree(types, rows, form, expressionOf, model) {
  const columns = types.map((type) => newColumn('c', type));
  const batch = new Batch(
    rows.length,
    types.map((type, at) =>
      encode(
        type,
        rows.map((row) => row[at]),
        form,
      ),
    ),
  );
  const expression = expressionOf(columns);
  const expected = rows.map((row) => model(...row));
  expect(valuesOf(compileExpression(expression, columns)(batch))).toEqual(expected);
  if (expression.type !== BOOLEAN) return;
  expect([...compilePredicate(expression, columns)(batch)]).toEqual(
    expected.flatMap((value, row) => (value ? [row] : [])),
  );
}

const withRows = (types) => types.chain((each) => fc.tuple(fc.constant(each), anyRows(each), fc.nat(3)));
const anyDecimal = fc.constantFrom(decimalType(6, 2), decimalType(24, 3));

test('inline arithmetic agrees with the wide form', () => {
  const types = fc.oneof(fc.constant([BIGINT, BIGINT]), fc.tuple(anyDecimal, anyDecimal));
  const shapes = fc.tuple(fc.constantFrom('+', '-', '*', '%'), fc.constantFrom(7, 16, 38));
  fc.assert(
    fc.property(withRows(types), shapes, ([[left, right], rows, form], [operator, precision]) => {
      const type = left === BIGINT ? BIGINT : decimalType(precision, naturalScale(operator, left, right));
      const general =
        left === BIGINT ? bigintArithmetic(operator) : decimalArithmetic(operator, left, right, type);
      const model = (a, b) =>
        a === null || b === null || (operator === '%' && b === 0) ? null : general(BigInt(a), BigInt(b));
      agree([left, right], rows, form, (columns) => operation(operator, columns, type), model);
    }),
    SEEDED,
  );
});

test('inline division rounds as the wide form does, also at halves and at the edge of a double', () => {
  const size = fc.oneof(
    fc.integer({ min: -50, max: 50 }),
    fc.integer(),
    fc.integer({ min: -(2 ** 53) + 1, max: 2 ** 53 - 1 }),
  );
  const nearHalf = fc.tuple(
    fc.integer(),
    fc.integer({ min: -4e6, max: 4e6 }),
    fc.integer({ min: -1, max: 1 }),
  );
  const pair = fc.oneof(
    fc.tuple(size, size),
    nearHalf.map(([whole, half, step]) => [Math.trunc(whole / 4) * 2 * half + half + step + 0, 2 * half + 0]),
  );
  const [left, right] = [decimalType(18, 4), decimalType(18, 0)];
  fc.assert(
    fc.property(fc.array(pair), fc.constantFrom(3, 4, 6, 18, 20), (rows, scale) => {
      const type = decimalType(24, scale);
      const general = decimalArithmetic('/', left, right, type);
      agree(
        [left, right],
        rows,
        0,
        (columns) => operation('/', columns, type),
        (a, b) => (b === 0 ? null : general(a, b)),
      );
    }),
    SEEDED,
  );
});

test('inline casts agree with the casters', () => {
  const from = fc.tuple(fc.oneof(anyDecimal, fc.constantFrom(INT, BIGINT)));
  const to = fc.constantFrom(BIGINT, DOUBLE, INT, decimalType(12, 2), decimalType(38, 3), decimalType(38, 9));
  fc.assert(
    fc.property(withRows(from), to, ([types, rows, form], type) => {
      const model = (value) => (value === null ? null : casterFor(types[0], type)(value));
      agree(types, rows, form, (args) => ({ kind: 'cast', args, type }), model);
    }),
    SEEDED,
  );
});

test('comparisons agree with the sort order', () => {
  const signs = { '=': [0], '<>': [-1, 1], '<': [-1], '<=': [-1, 0], '>': [1], '>=': [0, 1], '<=>': [0] };
  fc.assert(
    fc.property(
      withRows(anyType.map((type) => [type, type])),
      fc.constantFrom(...Object.keys(signs)),
      ([types, rows, form], operator) => {
        const model = (a, b) =>
          operator !== '<=>' && (a === null || b === null)
            ? null
            : signs[operator].includes(Math.sign(comparatorFor(types[0])(a, b)));
        agree(types, rows, form, (columns) => operation(operator, columns, BOOLEAN), model);
      },
    ),
    SEEDED,
  );
});

test('AND and OR have three values', () => {
  const rows = [true, false, null].flatMap((a) => [true, false, null].map((b) => [a, b]));
  for (const [operator, decisive] of [
    ['and', false],
    ['or', true],
  ]) {
    const model = (...row) => (row.includes(decisive) ? decisive : row.includes(null) ? null : !decisive);
    agree([BOOLEAN, BOOLEAN], rows, 1, (columns) => operation(operator, columns, BOOLEAN), model);
  }
});

test.each([2, 20])('a NULL among %i candidates makes a miss unknown', (count) => {
  const candidates = [null, ...Array(count - 1).keys()].map((value) => literal(value, INT));
  const model = (value) => (value === 0 ? true : null);
  agree(
    [INT],
    [[0], [50], [null]],
    1,
    ([column]) => operation('in', [column, ...candidates], BOOLEAN),
    model,
  );
});

function callOfText(body) {
  const column = newColumn('text', STRING);
  return compileExpression({ kind: 'call', name: 'probe', args: [column], type: STRING, body }, [column]);
}

test('a function of a dictionary runs once for each entry, as the dictionary grows', () => {
  const body = vi.fn((text) => text.toUpperCase());
  const evaluate = callOfText(body);
  const dictionary = [null, 'a'];
  const run = (codes) =>
    valuesOf(evaluate(new Batch(codes.length, [dictionaryVector(Uint8Array.from(codes), dictionary)])));
  expect(run([1, 1, 0, 1])).toEqual(['A', 'A', null, 'A']);
  dictionary.push('b');
  expect(run([2, 1, 2, 2])).toEqual(['B', 'A', 'B', 'B']);
  expect(body).toHaveBeenCalledTimes(2);
});

test('an entry that no row uses cannot fail the query', () => {
  const evaluate = callOfText((text) => text.match(/^g/)[0]);
  const vector = dictionaryVector(new Uint8Array(5).fill(1), [null, 'good', 'bad']);
  expect(valuesOf(evaluate(new Batch(5, [vector])))).toEqual(['g', 'g', 'g', 'g', 'g']);
  expect(() => evaluate(new Batch(1, [boxedVector(['bad'])]))).toThrow(TypeError);
});

const probe = (args, type, body) => ({ kind: 'call', name: 'probe', args, type, body, takesNulls: true });
const spell = (...values) => values.map((value) => (Object.is(value, -0) ? '-0' : `${value}`)).join();

test('a remembered answer is the one that the function would give', () => {
  const batches = fc
    .array(anyType, { minLength: 1, maxLength: 3 })
    .chain((types) => fc.tuple(fc.constant(types), fc.array(fc.tuple(anyRows(types), fc.nat(2)))));
  const bodies = [
    [STRING, spell],
    [DOUBLE, (...values) => (values[0] === null ? null : spell(...values).length / 4)],
  ];
  fc.assert(
    fc.property(batches, fc.constantFrom(...bodies), ([types, parts], [type, body]) => {
      const columns = types.map((each) => newColumn('c', each));
      const evaluate = compileExpression(probe(columns, type, body), columns);
      for (const [rows, form] of parts) {
        const vectors = types.map((each, at) =>
          encode(
            each,
            rows.map((row) => row[at]),
            form,
          ),
        );
        expect(valuesOf(evaluate(new Batch(rows.length, vectors)))).toEqual(rows.map((row) => body(...row)));
      }
    }),
    SEEDED,
  );
});

test('a memo tells 0 from -0 and from NULL', () => {
  const values = [0, -0, null, 0, -0, null, Number.NaN, Number.NaN];
  agree(
    [DOUBLE],
    values.map((value) => [value]),
    2,
    (args) => probe(args, STRING, spell),
    spell,
  );
});

test.each([
  ['is computed once for each value that repeats', 50, 'dictionary'],
  ['goes on without a dictionary if values never repeat', 2 ** 30, 'boxed'],
])('text made of numbers %s', (_, distinct, kind) => {
  let calls = 0;
  const column = newColumn('c', INT);
  const evaluate = compileExpression(
    probe([column], STRING, (value) => (calls++, `${value}`)),
    [column],
  );
  const results = [0, 1, 2].map((part) => {
    const values = Int32Array.from({ length: 20_000 }, (_, row) => (part * 20_000 + row) % distinct);
    const result = evaluate(new Batch(values.length, [numericVector(values)]));
    expect(valuesOf(result)).toEqual(Array.from(values, String));
    return result;
  });
  expect([calls, results[2].kind]).toEqual([Math.min(distinct, 60_000), kind]);
});

test('long texts are not gathered in a dictionary', () => {
  const column = newColumn('c', INT);
  const evaluate = compileExpression(
    probe([column], STRING, (value) => `${value}`.repeat(1e7)),
    [column],
  );
  const { kind, values } = evaluate(new Batch(2, [numericVector(Int32Array.of(1, 2))]));
  expect([kind, values.map((text) => text.length)]).toEqual(['boxed', [1e7, 1e7]]);
});

test('text in a literal stays text', () => {
  const text = literal('"; throw 1; `${x}` \\ \n */', STRING);
  expect(evaluateConstant(operation('coalesce', [literal(null, STRING), text], STRING))).toBe(text.value);
});
