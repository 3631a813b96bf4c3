import { checkedDecimalType, checkedTextType } from '../../types/parse-type.ts';
import type { HiveType } from '../../types/type.ts';
import {
  after,
  between,
  choice,
  clause,
  list,
  oneOf,
  optional,
  parenthesized,
  type Production,
  rule,
  sequence,
} from '../production.ts';
import { text, wholeNumber } from './literals.ts';
import { anyWord } from './names.ts';

const simpleType = oneOf({
  STRING: 'string',
  INT: 'int',
  INTEGER: 'int',
  BIGINT: 'bigint',
  SMALLINT: 'smallint',
  TINYINT: 'tinyint',
  'DOUBLE PRECISION': 'double',
  DOUBLE: 'double',
  FLOAT: 'float',
  REAL: 'float',
  BOOLEAN: 'boolean',
  DATE: 'date',
  'TIMESTAMP WITH LOCAL TIME ZONE': 'timestamplocaltz',
  TIMESTAMP: 'timestamp',
  TIMESTAMPLOCALTZ: 'timestamplocaltz',
  BINARY: 'binary',
}).map((kind): HiveType => ({ kind }));

const decimal = sequence(
  choice('DECIMAL', 'DEC', 'NUMERIC'),
  optional(parenthesized(sequence({ precision: wholeNumber, scale: clause(',', wholeNumber) }))),
).map(({ precision, scale }) => checkedDecimalType(precision, scale));

const sizedText = sequence({
  kind: oneOf({ CHAR: 'char', VARCHAR: 'varchar' }),
  length: parenthesized(wholeNumber),
}).map(({ kind, length }) => checkedTextType(kind, length));

export const type: Production<HiveType> = rule('column type', () => {
  const field = sequence({ name: anyWord }, ':', { type, comment: clause('COMMENT', text) }).map((found) => ({
    name: found.name.written,
    type: found.type,
  }));
  const entry = sequence({ key: type }, ',', { value: type });
  return choice(
    simpleType,
    decimal,
    sizedText,
    after('ARRAY', between('<', type, '>')).map((element): HiveType => ({ kind: 'array', element })),
    after('MAP', between('<', entry, '>')).map(({ key, value }): HiveType => ({ kind: 'map', key, value })),
    after('STRUCT', between('<', list(field), '>')).map((fields): HiveType => ({ kind: 'struct', fields })),
    after('UNIONTYPE', between('<', list(type), '>')).map(
      (members): HiveType => ({ kind: 'uniontype', members }),
    ),
  ).nested();
});
