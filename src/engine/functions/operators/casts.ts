import { canCast } from '../../types/cast.ts';
import type { SimpleType } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { scalar } from '../define.ts';
import type { ScalarFunction } from '../definition.ts';
import { matching } from '../parameters.ts';

function castTo(kind: SimpleType['kind'], sample: string, result = sample): ScalarFunction {
  const returns = { kind };
  return scalar({
    usage: `${kind}(value)`,
    description: `Converts as CAST does, to ${kind.toUpperCase()}; NULL if the value does not fit.`,
    example: [`${kind}('${sample}')`, result],
    takes: [
      matching(`a value that converts to ${kind.toUpperCase()}`, (type) => canCast(type, returns), returns),
    ],
    returns,
    body: (value: Value) => value,
  });
}

export const castFunctions = [
  castTo('boolean', 'off', 'false'),
  castTo('tinyint', '200', 'NULL'),
  castTo('smallint', '200'),
  castTo('int', '12.9', '12'),
  castTo('bigint', '9007199254740993'),
  castTo('float', '0.1'),
  castTo('double', '1e7', '1.0E7'),
  castTo('string', 'bee'),
  castTo('binary', 'bee'),
  castTo('date', '2024-3-9', '2024-03-09'),
  castTo('timestamp', '2024-03-09', '2024-03-09 00:00:00'),
  castTo('interval_year_month', '1-6'),
  castTo('interval_day_time', '1 2:3:4', '1 02:03:04.000000000'),
];
