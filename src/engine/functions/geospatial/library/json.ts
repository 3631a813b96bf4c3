// GeoJSON, and the JSON of Esri's services.
import { Damage, ensure } from '../../../formats/binary/damage.ts';
import { esriPartsOf, fromEsriParts } from './esri-parts.ts';
import {
  type Axes,
  axisCount,
  dimensionOf,
  type Geometry,
  isMulti,
  kindOf,
  KINDS,
  makeGeometry,
  type Member,
  type Path,
  type Position,
  rectangle,
  singleIfOne,
  WGS84,
} from './geometry.ts';
import { printCoordinate } from './wkt.ts';

type JsonObject = Readonly<Record<string, unknown>>;
type Nested = number | readonly Nested[];

/** The key under which Esri's JSON holds the parts, for each dimension. */
const PART_KEYS = ['points', 'paths', 'rings'];

function objectOf(value: unknown): JsonObject {
  return typeof value === 'object' && value !== null ? (value as JsonObject) : {};
}

function parseObject(text: string): JsonObject {
  try {
    return objectOf(JSON.parse(text));
  } catch {
    throw new Damage('it is not JSON');
  }
}

function listOf<T>(value: unknown, read: (item: unknown) => T): T[] {
  ensure(Array.isArray(value), 'an array is missing');
  return value.map((item) => read(item));
}

function coordinateOf(value: unknown): number {
  ensure(typeof value === 'number' || value === null, 'a coordinate is not a number');
  return value ?? NaN;
}

function positionOf(value: unknown): Position {
  return listOf(value, coordinateOf) as unknown as Position;
}

function pathOf(value: unknown): Path {
  return listOf(value, positionOf);
}

function printNested(nested: Nested): string {
  if (typeof nested !== 'number') return `[${nested.map(printNested).join(',')}]`;
  return Number.isFinite(nested) ? printCoordinate(nested) : 'null';
}

/** Gives z, and m, to positions that lack what others have. */
function padded(members: readonly Member[], axes: Axes): Member[] {
  const pad = (position: Position): Position => {
    ensure(position.length >= 2, 'a position lacks a coordinate');
    const [x, y, z = 0, m = NaN] = position;
    return [x, y, z, m].slice(0, axisCount(axes)) as unknown as Position;
  };
  return members.map((member) => member.map((path) => path.map(pad)));
}

function sridOfCrs(crs: unknown): number {
  if (crs === undefined) return WGS84;
  if (crs === null) return 0;
  const name = typeof crs === 'string' ? crs : objectOf(objectOf(crs).properties).name;
  const code = typeof name === 'string' ? /(?:^|:)(CRS84|\d{1,9})$/i.exec(name)?.[1] : undefined;
  ensure(code, 'its crs is unknown');
  return /^\d/.test(code) ? Number(code) : WGS84;
}

export function readGeoJson(text: string): Geometry {
  const { type, coordinates, crs } = parseObject(text);
  const kind = KINDS.find((each) => typeof type === 'string' && each.toLowerCase() === type.toLowerCase());
  ensure(kind, 'its type is unknown');
  const dimension = dimensionOf({ kind });
  const member = (value: unknown): Member => {
    if (dimension === 0) return [[positionOf(value)].filter((position) => position.length > 0)];
    return dimension === 1 ? [pathOf(value)] : listOf(value, pathOf);
  };
  const members = isMulti({ kind }) ? listOf(coordinates, member) : [member(coordinates)];
  const width = members.flat(2).reduce((most, position) => Math.max(most, position.length), 2);
  const axes = { hasZ: width > 2, hasM: width > 3 };
  return makeGeometry(kind, padded(members, axes), axes, sridOfCrs(crs));
}

/** GeoJSON has no place for m without z. */
export function writeGeoJson(geometry: Geometry): string | null {
  const { kind, srid, hasZ, hasM, members } = geometry;
  if (hasM && !hasZ) return null;
  const nested = members.map((paths): Nested => [paths[0]![0]!, paths[0]!, paths][dimensionOf(geometry)]!);
  const coordinates = printNested(isMulti(geometry) ? nested : (nested[0] ?? []));
  const crs = srid === 0 ? null : { type: 'name', properties: { name: `EPSG:${srid}` } };
  return `{"type":"${kind}","coordinates":${coordinates},"crs":${JSON.stringify(crs)}}`;
}

export function readEsriJson(text: string): Geometry {
  const json = parseObject(text);
  const { wkid, latestWkid } = objectOf(json.spatialReference);
  const srid = coordinateOf(wkid ?? latestWkid ?? 0);
  ensure(srid === (srid | 0), 'its wkid is not a whole number');
  if ('xmin' in json) {
    const [left, bottom, right, top] = [json.xmin, json.ymin, json.xmax, json.ymax].map(coordinateOf);
    return rectangle(left!, bottom!, right!, top!, srid);
  }
  if ('x' in json) {
    const position = positionOf(
      ['x', 'y', 'z', 'm'].filter((axis) => axis in json).map((axis) => json[axis]),
    );
    const axes = { hasZ: 'z' in json, hasM: 'm' in json };
    return makeGeometry('Point', json.x === null ? [] : [[[position]]], axes, srid);
  }
  const dimension = PART_KEYS.findIndex((key) => key in json);
  ensure(dimension >= 0, 'it holds no geometry');
  const listed = json[PART_KEYS[dimension]!];
  const parts = dimension === 0 ? [pathOf(listed)] : listOf(listed, pathOf);
  const axes = { hasZ: json.hasZ === true, hasM: json.hasM === true };
  return singleIfOne(fromEsriParts(kindOf(dimension, true), padded([parts], axes)[0]!, axes, srid));
}

export function writeEsriJson(geometry: Geometry): string {
  const { kind, srid, hasZ, hasM } = geometry;
  const [dimension, parts] = [dimensionOf(geometry), esriPartsOf(geometry)];
  const further = [...(hasZ ? ['z'] : []), ...(hasM ? ['m'] : [])];
  const fields =
    kind === 'Point'
      ? ['x', 'y', ...further].map((axis, i) => `"${axis}":${printNested(parts[0]?.[0]![i] ?? NaN)}`)
      : [
          ...further.map((axis) => `"has${axis.toUpperCase()}":true`),
          `"${PART_KEYS[dimension]}":${printNested(dimension === 0 ? parts.flat() : parts)}`,
        ];
  if (srid !== 0) fields.push(`"spatialReference":{"wkid":${srid}}`);
  return `{${fields.join(',')}}`;
}
