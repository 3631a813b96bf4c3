import type { SchemaElement, SchemaTree } from 'hyparquet';
import { arrayType, mapType, STRING, type StructType, structType } from '../../types/type.ts';
import { annotationOf, type Meaning, meaningOf } from './logical-types.ts';
import { variantPrinter } from './variant.ts';

/**
 * How a value lies in Parquet's columns. Each stored value has a definition level, which counts the optional and
 * repeated nodes above it that exist, and a repetition level, which says which list it continues.
 */
export type Shape = LeafShape | StructShape | ListShape;

interface AnyShape extends Meaning {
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
  readonly names: readonly string[];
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

export function structShape(
  names: readonly string[],
  fields: readonly Shape[],
  definedAt: number,
): StructShape {
  const type = structType(fields.map(({ type }, at) => ({ name: names[at]!, type })));
  return { kind: 'struct', type, definedAt, names, fields };
}

function variantShape(group: StructShape): Shape {
  return {
    ...group,
    type: STRING,
    conversion: { from: group.type, convert: variantPrinter(group.type as StructType) },
  };
}

export function listShape(element: Shape, isMap: boolean, definedAt: number, repeatsAt: number): Shape {
  const [key, value] = isMap && element.kind === 'struct' ? element.fields : [];
  const type = key && value ? mapType(key.type, value.type) : arrayType(element.type);
  return { kind: 'list', type, definedAt, repeatsAt, element };
}

/** The rules by which Parquet's specification tells the layouts of lists apart. */
function wrapsElement(list: SchemaTree, { element, children }: SchemaTree): boolean {
  const isSingle = children.length === 1 && children[0]!.element.repetition_type !== 'REPEATED';
  return isSingle && element.name !== 'array' && element.name !== `${list.element.name}_tuple`;
}

/** The shape of each of a file's columns. */
export function shapesOf(root: SchemaTree): Shape[] {
  let leaves = 0;

  const field = (node: SchemaTree, definition: number, repetition: number): Shape => {
    const { repetition_type: rule } = node.element;
    if (rule !== 'REPEATED')
      return content(node, rule === 'REQUIRED' ? definition : definition + 1, repetition);
    return listShape(content(node, definition + 1, repetition + 1), false, definition, repetition + 1);
  };

  const content = (node: SchemaTree, definedAt: number, repetition: number): Shape => {
    const { element, children, path } = node;
    const [first] = children;
    if (!first) {
      return {
        kind: 'leaf',
        ...meaningOf(element),
        definedAt,
        element,
        index: leaves++,
        path,
        maxRepetition: repetition,
      };
    }
    const annotation = annotationOf(element);
    if (
      /^(LIST|MAP)/.test(annotation) &&
      children.length === 1 &&
      first.element.repetition_type === 'REPEATED'
    ) {
      const item = wrapsElement(node, first)
        ? field(first.children[0]!, definedAt + 1, repetition + 1)
        : content(first, definedAt + 1, repetition + 1);
      return listShape(item, annotation !== 'LIST', definedAt, repetition + 1);
    }
    const fields = children.map((child) => field(child, definedAt, repetition));
    const group = structShape(
      children.map((child) => child.element.name),
      fields,
      definedAt,
    );
    return annotation === 'VARIANT' ? variantShape(group) : group;
  };

  return root.children.map((column) => field(column, 0, 0));
}
