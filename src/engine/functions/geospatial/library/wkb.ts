// Well-known binary, with ISO's codes: 1,000 is added to the kind for z, and 2,000 for m.
import { ByteReader } from '../../../formats/binary/byte-reader.ts';
import { ByteWriter } from '../../../formats/binary/byte-writer.ts';
import { checkedCount, ensure } from '../../../formats/binary/damage.ts';
import {
  axisCount,
  derived,
  dimensionOf,
  type Geometry,
  isMulti,
  type Kind,
  kindOf,
  KINDS,
  makeGeometry,
  type Member,
  type Path,
  type Position,
} from './geometry.ts';

/** `expected` is the kind that a member of a multi-geometry must have. */
function readFrom(reader: ByteReader, srid: number, expected?: Kind): Geometry {
  const order = reader.byte();
  const isLittleEndian = order === 1;
  const code = reader.int32(isLittleEndian);
  const [kind, variant] = [KINDS[(code % 1000) - 1], Math.floor(code / 1000)];
  ensure(order <= 1 && kind && variant <= 3 && kind === (expected ?? kind), 'its kind is unknown');
  const axes = { hasZ: variant % 2 === 1, hasM: variant >= 2 };
  const dimension = dimensionOf({ kind });

  const list = <T>(read: () => T): T[] =>
    Array.from({ length: checkedCount(reader.int32(isLittleEndian), reader.remaining) }, read);
  const position = (): Position =>
    Array.from({ length: axisCount(axes) }, () => reader.float64(isLittleEndian)) as unknown as Position;
  const path = (): Path => list(position);
  const member = (): Member => {
    if (dimension === 0) return [[position()].filter(([x]) => !Number.isNaN(x))];
    return dimension === 1 ? [path()] : list(path);
  };
  const members = isMulti({ kind })
    ? list(() => readFrom(reader, srid, kindOf(dimension, false)).members).flat()
    : [member()];
  return makeGeometry(kind, members, axes, srid);
}

function writeTo(writer: ByteWriter, geometry: Geometry): void {
  const { kind, hasZ, hasM, members } = geometry;
  const dimension = dimensionOf(geometry);
  writer.byte(1).int32(KINDS.indexOf(kind) + 1 + 1000 * Number(hasZ) + 2000 * Number(hasM), true);

  const list = <T>(items: readonly T[], write: (item: T) => void): void => {
    writer.int32(items.length, true);
    for (const item of items) write(item);
  };
  const position = (coordinates: readonly number[]): void => {
    for (let axis = 0; axis < axisCount(geometry); axis++) writer.float64(coordinates[axis] ?? NaN, true);
  };
  const paths = members[0] ?? [];
  if (isMulti(geometry))
    list(members, (member) => writeTo(writer, derived(geometry, kindOf(dimension, false), [member])));
  else if (dimension === 0) position(paths[0]?.[0] ?? []);
  else if (dimension === 1) list(paths[0] ?? [], position);
  else list(paths, (ring) => list(ring, position));
}

export function readWkb(bytes: Uint8Array, srid = 0): Geometry {
  return readFrom(new ByteReader(bytes), srid);
}

export function writeWkb(geometry: Geometry): Uint8Array {
  const writer = new ByteWriter();
  writeTo(writer, geometry);
  return writer.written.slice();
}
