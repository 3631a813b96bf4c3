// Esri's shape, which is one record of a shapefile, and the BINARY in which Hive wraps it.
import { ByteReader } from '../../../formats/binary/byte-reader.ts';
import { ByteWriter } from '../../../formats/binary/byte-writer.ts';
import { checkedCount, ensure } from '../../../formats/binary/damage.ts';
import { esriPartsOf, fromEsriParts } from './esri-parts.ts';
import {
  type Axes,
  asMulti,
  axisCount,
  COORDINATE_LIMIT,
  dimensionOf,
  type Geometry,
  type Kind,
  KINDS,
  type Path,
  type Position,
  rangeOf,
} from './geometry.ts';
import { positionOfPoint } from './parts.ts';

/** The codes of each type of shape: plain, with z, with m, and with both. */
const SHAPE_CODES = new Map<Kind, readonly number[]>([
  ['Point', [1, 9, 21, 11]],
  ['MultiPoint', [8, 20, 28, 18]],
  ['MultiLineString', [3, 10, 23, 13]],
  ['MultiPolygon', [5, 19, 25, 15]],
]);

const [BOX_BYTES, RANGE_BYTES, POINT_BYTES] = [32, 16, 16];
/** Making a writer costs more than writing a point. */
const pointWriter = new ByteWriter();

function readCoordinate(reader: ByteReader): number {
  const value = reader.float64(true);
  return value < -COORDINATE_LIMIT ? NaN : value;
}

function writeCoordinate(writer: ByteWriter, value: number): void {
  writer.float64(Number.isNaN(value) ? -Number.MAX_VALUE : value, true);
}

function readPoint(reader: ByteReader, axes: Axes): Path[] {
  const position = Array.from({ length: axisCount(axes) }, () => readCoordinate(reader));
  return Number.isNaN(position[0]) ? [] : [[position as unknown as Position]];
}

/** A box, the counts, where each part starts, all x and y, and then a range and the values for each further axis. */
function readParts(reader: ByteReader, axes: Axes, hasParts: boolean): Path[] {
  reader.skip(BOX_BYTES);
  const readCount = (): number => checkedCount(reader.int32(true), reader.remaining / POINT_BYTES);
  const partCount = hasParts ? readCount() : 0;
  const length = readCount();
  const starts = hasParts ? Array.from({ length: partCount }, () => reader.int32(true)) : [0];
  ensure(
    length === 0 || (starts[0] === 0 && starts.every((start, i) => start <= (starts[i + 1] ?? length))),
    'its parts are out of order',
  );
  const positions = Array.from({ length }, (): [number, number] => [
    reader.float64(true),
    reader.float64(true),
  ]);
  for (let axis = 2; axis < axisCount(axes); axis++) {
    reader.skip(RANGE_BYTES);
    for (const position of positions) position.push(readCoordinate(reader));
  }
  return starts.map((start, i) => positions.slice(start, starts[i + 1]));
}

/** `stated` is the kind that Hive keeps beside the shape, which cannot tell a polygon from a multipolygon. */
function readShapeFrom(reader: ByteReader, srid: number, stated?: Kind): Geometry {
  const code = reader.int32(true);
  const found = [...SHAPE_CODES].find(([, codes]) => codes.includes(code));
  ensure(found, 'its type of shape is unknown');
  const [own, codes] = found;
  const variant = codes.indexOf(code);
  const axes = { hasZ: variant % 2 === 1, hasM: variant >= 2 };
  const kind = stated ?? own;
  ensure(dimensionOf({ kind }) === dimensionOf({ kind: own }), 'its shape is of another type');
  const parts = own === 'Point' ? readPoint(reader, axes) : readParts(reader, axes, own !== 'MultiPoint');
  return fromEsriParts(kind, parts, axes, srid);
}

function writeShapeTo(writer: ByteWriter, geometry: Geometry): Uint8Array {
  const { kind, hasZ, hasM } = geometry;
  const codes = SHAPE_CODES.get(kind) ?? SHAPE_CODES.get(asMulti(geometry).kind)!;
  writer.int32(codes[Number(hasZ) + 2 * Number(hasM)]!, true);
  if (kind === 'Point') {
    const position = positionOfPoint(geometry);
    for (let axis = 0; axis < axisCount(geometry); axis++) writeCoordinate(writer, position?.[axis] ?? NaN);
    return writer.written.slice();
  }
  const parts = esriPartsOf(geometry);
  const positions = parts.flat();
  const [[left, right], [bottom, top]] = [rangeOf(positions, 0), rangeOf(positions, 1)];
  for (const side of [left, bottom, right, top]) writer.float64(side, true);
  const listed = kind === 'MultiPoint' ? undefined : parts;
  if (listed) writer.int32(listed.length, true);
  writer.int32(positions.length, true);
  let start = 0;
  for (const part of listed ?? []) {
    writer.int32(start, true);
    start += part.length;
  }
  for (const [x, y] of positions) writer.float64(x, true).float64(y, true);
  for (let axis = 2; axis < axisCount(geometry); axis++) {
    for (const end of rangeOf(positions, axis)) writeCoordinate(writer, end);
    for (const position of positions) writeCoordinate(writer, position[axis]!);
  }
  return writer.written.slice();
}

export function readShape(bytes: Uint8Array, srid = 0): Geometry {
  return readShapeFrom(new ByteReader(bytes), srid);
}

export function writeShape(geometry: Geometry): Uint8Array {
  return writeShapeTo(new ByteWriter(), geometry);
}

/** Hive's BINARY: the spatial reference, a byte for the kind (0 if it is not known), and the shape. */
export function decodeGeometry(bytes: Uint8Array): Geometry {
  const reader = new ByteReader(bytes);
  const [srid, code] = [reader.int32(), reader.byte()];
  ensure(code <= KINDS.length, 'its kind is unknown');
  return readShapeFrom(reader, srid, KINDS[code - 1]);
}

export function encodeGeometry(geometry: Geometry): Uint8Array {
  const writer = geometry.kind === 'Point' ? pointWriter : new ByteWriter();
  writer.length = 0;
  return writeShapeTo(writer.int32(geometry.srid).byte(KINDS.indexOf(geometry.kind) + 1), geometry);
}
