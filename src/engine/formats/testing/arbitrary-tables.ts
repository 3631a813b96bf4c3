import fc from 'fast-check';
import { exactOf } from '../../types/exact.ts';
import { momentOf } from '../../types/moment.ts';
import { arrayType, decimalType, mapType, STRING, structType } from '../../types/type.ts';

const PLAIN_KINDS = [
  'boolean',
  'tinyint',
  'smallint',
  'int',
  'bigint',
  'float',
  'double',
  'string',
  'binary',
  'date',
  'timestamp',
  'timestamplocaltz',
];

const primitiveType = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...PLAIN_KINDS).map((kind) => ({ kind })) },
  fc
    .tuple(fc.integer({ min: 1, max: 38 }), fc.nat(38))
    .map(([precision, scale]) => decimalType(precision, scale % (precision + 1))),
  fc.record({ kind: fc.constantFrom('char', 'varchar'), length: fc.integer({ min: 1, max: 12 }) }),
);

const fieldsOf = (type) =>
  fc
    .array(type, { minLength: 1, maxLength: 10 })
    .map((types) => types.map((type, at) => ({ name: `f${at}`, type })));

function arbitraryType(limits, depth) {
  if (depth === 0) return primitiveType;
  const inner = arbitraryType(limits, depth - 1);
  const key = limits.stringKeys
    ? fc.constant(STRING)
    : fc.constantFrom(STRING, { kind: 'int' }, { kind: 'date' });
  const union = inner.map((type) => ({
    kind: 'uniontype',
    members: [{ kind: 'int' }, arrayType(type), STRING],
  }));
  return fc.oneof(
    { weight: 8, arbitrary: primitiveType },
    inner.map(arrayType),
    fc.tuple(key, inner).map((parts) => mapType(...parts)),
    fieldsOf(inner).map(structType),
    ...(limits.noUnions ? [] : [union]),
  );
}

const integer = (min, max) => fc.oneof(fc.bigInt(min, max), fc.bigInt(-9n, 9n)).map(exactOf);
const signed = (bits) => integer(-(2n ** (bits - 1n)), 2n ** (bits - 1n) - 1n);

function present(type, limits) {
  const minLength = limits.noEmptyValues ? 1 : 0;
  const inner = (part) => fc.option(present(part, limits));
  switch (type.kind) {
    case 'boolean':
      return fc.boolean();
    case 'tinyint':
      return signed(8n);
    case 'smallint':
      return signed(16n);
    case 'int':
      return signed(32n);
    case 'bigint':
      return signed(64n);
    case 'float':
      return fc.float();
    case 'double':
      return fc.double();
    case 'decimal':
      return integer(1n - 10n ** BigInt(type.precision), 10n ** BigInt(type.precision) - 1n);
    case 'date':
      return fc.integer({ min: -719_162, max: 2_932_896 });
    case 'timestamp':
    case 'timestamplocaltz': {
      const seconds = fc.oneof(
        fc.integer({ min: -62_135_596_800, max: 253_402_300_799 }),
        fc.integer({ min: -2, max: 2 }),
      );
      const millis = fc.nat(999).map((count) => count * 1e6);
      const nanos = limits.millisOnly ? millis : fc.oneof(millis, fc.nat(999_999_999));
      return fc.tuple(seconds, nanos).map((parts) => momentOf(...parts));
    }
    case 'string':
    case 'varchar':
    case 'char': {
      const unit = fc.constantFrom(
        'a',
        'b',
        'Z',
        ' ',
        'é',
        '蜂',
        '🐝',
        ...(limits.textual ? [] : ['\0', '\n', '\x01']),
      );
      const text = fc.string({
        unit,
        minLength: type.kind === 'varchar' ? minLength : 0,
        maxLength: type.length,
      });
      return type.kind === 'char' ? text.map((value) => value.replace(/ +$/, '')) : text;
    }
    case 'binary':
      return fc.uint8Array({ minLength });
    case 'array':
      return fc.array(inner(type.element), { maxLength: 10 });
    case 'map':
      return fc
        .array(fc.tuple(present(type.key, limits), inner(type.value)), { maxLength: 5 })
        .map((entries) => new Map(entries));
    case 'struct':
      return fc.tuple(...type.fields.map((field) => inner(field.type)));
    default:
      return fc.oneof(
        ...type.members.map((member, tag) => fc.tuple(fc.constant(tag), present(member, limits))),
      );
  }
}

/** Columns and rows, within the `limits` of what a format can hold. Rows repeat, so that runs and dictionaries occur. */
export function arbitraryTable(limits = {}) {
  return fieldsOf(arbitraryType(limits, limits.textual ? 0 : 2)).chain((columns) => {
    const row = fc.tuple(...columns.map(({ type }) => fc.option(present(type, limits))));
    const runs = fc.array(fc.tuple(row, fc.constantFrom(1, 1, 1, 1, 3, 12)), { maxLength: 12, size: 'max' });
    return runs.map((list) => ({
      columns,
      rows: list.flatMap(([values, times]) => Array(times).fill(values)),
    }));
  });
}
