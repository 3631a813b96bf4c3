import { BOOLEAN } from '../../types/type.ts';
import { scalar } from '../define.ts';
import type { ScalarFunction } from '../definition.ts';
import { anything, condition, repeated } from '../parameters.ts';

function truthTest(words: string, ofNull: boolean, test: (value: boolean | null) => boolean): ScalarFunction {
  return scalar({
    name: words.replaceAll(' ', '').toLowerCase(),
    usage: `a ${words}`,
    description: `Whether a ${words.toLowerCase()}. Never NULL.`,
    example: [`(1 = NULL) ${words}`, String(ofNull)],
    takes: [condition],
    returns: BOOLEAN,
    takesNulls: true,
    body: test,
  });
}

export const logicalOperators = [
  scalar({
    name: 'and',
    usage: 'a AND b',
    description: 'False if either is false, else NULL if either is NULL, else true.',
    example: ['NULL AND false', 'false'],
    takes: [condition, condition, repeated(condition)],
    returns: BOOLEAN,
    operator: 'and',
  }),
  scalar({
    name: 'or',
    usage: 'a OR b',
    description: 'True if either is true, else NULL if either is NULL, else false.',
    example: ['NULL OR true', 'true'],
    takes: [condition, condition, repeated(condition)],
    returns: BOOLEAN,
    operator: 'or',
  }),
  scalar({
    name: 'not',
    aliases: ['!'],
    usage: 'NOT a',
    description: 'The opposite of a; NULL stays NULL.',
    example: ['NOT 1 = 2', 'true'],
    takes: [condition],
    returns: BOOLEAN,
    operator: 'not',
  }),
  scalar({
    name: 'isnull',
    usage: 'a IS NULL',
    description: 'Whether a is NULL.',
    example: ["CAST('x' AS INT) IS NULL", 'true'],
    takes: [anything],
    returns: BOOLEAN,
    operator: 'isnull',
  }),
  scalar({
    name: 'isnotnull',
    usage: 'a IS NOT NULL',
    description: 'Whether a has a value.',
    example: ["'' IS NOT NULL", 'true'],
    takes: [anything],
    returns: BOOLEAN,
    operator: 'isnotnull',
  }),
  truthTest('IS TRUE', false, (value) => value === true),
  truthTest('IS NOT TRUE', true, (value) => value !== true),
  truthTest('IS FALSE', false, (value) => value === false),
  truthTest('IS NOT FALSE', true, (value) => value !== false),
];
