import type { SchemaElement, SchemaTree } from 'hyparquet';
import {
  arrayType,
  decimalType,
  type HiveType,
  MAX_PRECISION,
  mapType,
  structType,
} from '../../types/type.ts';
import { ensure, Unreadable } from '../binary/damage.ts';

/**
 * How a value lies in Parquet's columns. Each stored value has a definition level, which counts the optional and
 * repeated nodes above it that exist, and a repetition level, which says which list it continues.
 */
export type Shape = LeafShape | StructShape | ListShape;

interface AnyShape {
  readonly type: HiveType;
  /** Below this definition level, the value is NULL. */
  readonly definedAt: number;
}

export interface LeafShape extends AnyShape {
  readonly kind: 'leaf';
  readonly element: SchemaElement;
  /** Its place among a row group's column chunks. */
  readonly index: number;
  readonly path: string[];
  readonly maxRepetition: number;
}

interface StructShape extends AnyShape {
  readonly kind: 'struct';
  readonly fields: readonly Shape[];
}

/** An array, or a map, whose elements are pairs. It is empty unless the definition level is above `definedAt`. */
interface ListShape extends AnyShape {
  readonly kind: 'list';
  readonly repeatsAt: number;
  readonly element: Shape;
}

export function leavesOf(shape: Shape): LeafShape[] {
  if (shape.kind === 'leaf') return [shape];
  return shape.kind === 'list' ? leavesOf(shape.element) : shape.fields.flatMap(leavesOf);
}

function decimalOf({ precision, scale, logical_type: logical }: SchemaElement): HiveType {
  const declared = logical?.type === 'DECIMAL' ? logical : { precision: precision ?? 0, scale: scale ?? 0 };
  if (declared.precision > MAX_PRECISION)
    throw new Unreadable(`it has decimals of ${declared.precision} digits`);
  ensure(declared.scale >= 0 && declared.scale <= declared.precision, 'its schema cannot be decoded');
  return decimalType(declared.precision, declared.scale);
}

function leafType(element: SchemaElement): HiveType {
  const annotation = element.converted_type ?? element.logical_type?.type ?? '';
  if (annotation === 'DECIMAL') return decimalOf(element);
  switch (element.type) {
    case 'BOOLEAN':
      return { kind: 'boolean' };
    case 'INT32':
      if (annotation === 'DATE') return { kind: 'date' };
      return { kind: annotation === 'INT_8' ? 'tinyint' : annotation === 'INT_16' ? 'smallint' : 'int' };
    case 'INT64':
      return { kind: annotation.startsWith('TIMESTAMP') ? 'timestamp' : 'bigint' };
    case 'INT96':
      return { kind: 'timestamp' };
    case 'FLOAT':
      return { kind: 'float' };
    case 'DOUBLE':
      return { kind: 'double' };
    default:
      ensure(element.type, 'its schema cannot be decoded');
      return { kind: ['UTF8', 'STRING', 'ENUM', 'JSON'].includes(annotation) ? 'string' : 'binary' };
  }
}

function listOf(element: Shape, isMap: boolean, definedAt: number, repeatsAt: number): Shape {
  const [key, value] = isMap && element.kind === 'struct' ? element.fields : [];
  const type = key && value ? mapType(key.type, value.type) : arrayType(element.type);
  return { kind: 'list', type, definedAt, repeatsAt, element };
}

/** The rules by which Parquet's specification tells the layouts of lists apart. */
function wrapsElement(list: SchemaTree, { element, children }: SchemaTree): boolean {
  return children.length === 1 && element.name !== 'array' && element.name !== `${list.element.name}_tuple`;
}

/** The shape of each of a file's columns. */
export function shapesOf(root: SchemaTree): Shape[] {
  let leaves = 0;

  const field = (node: SchemaTree, definition: number, repetition: number): Shape => {
    const { repetition_type: rule } = node.element;
    if (rule !== 'REPEATED')
      return content(node, rule === 'REQUIRED' ? definition : definition + 1, repetition);
    return listOf(content(node, definition + 1, repetition + 1), false, definition, repetition + 1);
  };

  const content = (node: SchemaTree, definedAt: number, repetition: number): Shape => {
    const { element, children, path } = node;
    const [first] = children;
    if (!first) {
      return {
        kind: 'leaf',
        type: leafType(element),
        definedAt,
        element,
        index: leaves++,
        path,
        maxRepetition: repetition,
      };
    }
    const annotation = element.converted_type ?? element.logical_type?.type ?? '';
    if (
      /^(LIST|MAP)/.test(annotation) &&
      children.length === 1 &&
      first.element.repetition_type === 'REPEATED'
    ) {
      const item = wrapsElement(node, first)
        ? field(first.children[0]!, definedAt + 1, repetition + 1)
        : content(first, definedAt + 1, repetition + 1);
      return listOf(item, annotation !== 'LIST', definedAt, repetition + 1);
    }
    const fields = children.map((child) => field(child, definedAt, repetition));
    const type = structType(fields.map(({ type }, at) => ({ name: children[at]!.element.name, type })));
    return { kind: 'struct', type, definedAt, fields };
  };

  return root.children.map((column) => field(column, 0, 0));
}
