import { arrayType, BIGINT, DOUBLE, INT, STRING } from '../../types/type.ts';
import { collecting } from '../aggregates/collect.ts';
import { aggregate, scalar, tableFunction } from '../define.ts';
import type { FunctionDefinition } from '../definition.ts';
import { asDouble, asText, constant, implicit, integer, ofKind, repeated } from '../parameters.ts';
import { findFunction } from '../registry.ts';
import type { ArrayType } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';

function sum(values: readonly (number | null)[]): number {
  return values.reduce<number>((total, value) => total + (value ?? 0), 0);
}

function extremes(name: string, sign: 1 | -1, example: string): FunctionDefinition {
  return aggregate({
    usage: `${name}(number, n)`,
    description: `The n ${sign > 0 ? 'least' : 'greatest'} values.`,
    example: [`${name}(y, 2)`, example],
    takes: [asDouble, constant(integer)],
    bind: ([, count]) => ({
      returns: arrayType(DOUBLE),
      fold: collecting<number>((values) =>
        values.length === 0
          ? null
          : values.toSorted((a, b) => sign * (a - b)).slice(0, Number(count!.constant)),
      ),
    }),
  });
}

/** The functions of hive-contrib.jar, by the last name of their class. They have no name until CREATE FUNCTION gives one. */
export const contribFunctions: ReadonlyMap<string, FunctionDefinition> = new Map(
  Object.entries({
    UDFRowSequence: scalar({
      usage: 'row_sequence()',
      description: 'Numbers the rows, from 1.',
      example: ['row_sequence()', '1'],
      takes: [],
      bind() {
        let last = 0;
        return { returns: BIGINT, volatile: true, body: () => ++last };
      },
    }),
    UDFExampleAdd: scalar({
      usage: 'example_add(number, ...)',
      description: 'The sum of the arguments that are not NULL.',
      example: ['example_add(1, 2, 3)', '6'],
      takes: [repeated(implicit(INT, DOUBLE))],
      bind(args) {
        const type = args.every((argument) => argument.type.kind === 'int') ? INT : DOUBLE;
        const body = (...values: (number | null)[]): number => (type === INT ? sum(values) | 0 : sum(values));
        return { parameters: args.map(() => type), returns: type, takesNulls: true, body };
      },
    }),
    UDFExampleArraySum: scalar({
      usage: 'example_arraysum(array)',
      description: 'The sum of the elements.',
      example: ['example_arraysum(array(1, 2))', '3.0'],
      takes: [ofKind('array')],
      parameters: [arrayType(DOUBLE)],
      returns: DOUBLE,
      body: sum,
    }),
    UDFExampleFormat: findFunction('printf')!,
    GenericUDFAdd10: scalar({
      usage: 'add10(number)',
      description: 'The number plus 10.',
      example: ['add10(1)', '11'],
      takes: [implicit(INT, DOUBLE)],
      bind: ([value]) => ({
        returns: value!.type,
        body: (number: number) => (value!.type.kind === 'int' ? (number + 10) | 0 : number + 10),
      }),
    }),
    UDAFExampleAvg: findFunction('avg')!,
    UDAFExampleMax: findFunction('max')!,
    UDAFExampleMin: findFunction('min')!,
    UDAFExampleMaxN: extremes('example_max_n', -1, '[9.0,7.0]'),
    UDAFExampleMinN: extremes('example_min_n', 1, '[3.0,5.0]'),
    UDAFExampleGroupConcat: aggregate({
      usage: 'example_group_concat(text)',
      description: 'The values, sorted and joined.',
      example: ['example_group_concat(y)', '3579'],
      takes: [asText],
      bind: () => ({ returns: STRING, fold: collecting<string>((values) => values.toSorted().join('')) }),
    }),
    GenericUDTFExplode2: tableFunction({
      usage: 'explode2(array)',
      description: 'A row for each element, which it holds twice.',
      example: ['explode2(array(1))', '1\t1'],
      takes: [ofKind('array')],
      bind: ([array]) => ({
        columns: ['col1', 'col2'].map((name) => ({ name, type: (array!.type as ArrayType).element })),
        body: (emit, items: Value[] | null) => items?.forEach((item) => emit(item, item)),
      }),
    }),
  }),
);
