import {
  BIGINT,
  type Field,
  type HiveType,
  isDateOrTimestamp,
  isIntegral,
  isNumeric,
  isText,
  STRING,
} from '../../types/type.ts';
import { Unreadable } from '../binary/damage.ts';
import { matchFields, type Matching } from '../binary/evolution.ts';
import { isUnsigned } from './logical-types.ts';
import { type LeafShape, listShape, type Shape, structShape } from './shape.ts';

/** Whether a column of the wanted type gets the numbers or bytes that are stored, and not what they stand for. */
function wantsStored({ element, type, conversion }: LeafShape, wanted: HiveType): boolean {
  if (!conversion || isText(wanted) || type.kind === 'void') return false;
  return isUnsigned(element) || !(conversion.from.kind === 'binary' && isNumeric(wanted));
}

function leafAsDeclared(stated: LeafShape, { name, type: wanted }: Field): LeafShape {
  const leaf = wantsStored(stated, wanted)
    ? { ...stated, type: stated.conversion!.from, conversion: undefined }
    : stated;
  // Impala and old versions of Hive do not mark text as such.
  if (leaf.type.kind === 'binary' && isText(wanted)) return { ...leaf, type: STRING };
  if (isDateOrTimestamp(leaf.type) && isIntegral(wanted) && leaf.element.type !== 'INT96')
    return { ...leaf, type: BIGINT };
  if (isNumeric(leaf.type) && isDateOrTimestamp(wanted)) {
    const held = stated.type.kind === 'string' ? 'times of day' : 'plain numbers, of no known unit,';
    throw new Unreadable(`its column ${name} holds ${held} where the table has ${wanted.kind}`);
  }
  return leaf;
}

/** How a column is decoded for a table that the user declared. Hive goes by the table's type more than the file's. */
export function asDeclared(shape: Shape, column: Field, matching: Matching): Shape {
  const part = (stated: Shape, type: HiveType | undefined): Shape =>
    type ? asDeclared(stated, { name: column.name, type }, matching) : stated;
  const wanted = column.type;
  if (shape.kind === 'leaf') return leafAsDeclared(shape, column);
  if (shape.kind === 'list') {
    const { element } = shape;
    const pair = wanted.kind === 'map' && element.kind === 'struct' ? [wanted.key, wanted.value] : undefined;
    const declared =
      pair && element.kind === 'struct'
        ? structShape(
            element.names,
            element.fields.map((field, at) => part(field, pair[at])),
            element.definedAt,
          )
        : part(element, wanted.kind === 'array' ? wanted.element : undefined);
    return listShape(declared, shape.type.kind === 'map', shape.definedAt, shape.repeatsAt);
  }
  if (wanted.kind !== 'struct') return shape;
  const places = matchFields(
    shape.names.map((name) => ({ name })),
    wanted.fields,
    matching,
  );
  const fields = shape.fields.map((field, at) => part(field, wanted.fields[places.indexOf(at)]?.type));
  return structShape(shape.names, fields, shape.definedAt);
}
