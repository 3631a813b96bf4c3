import { ensure } from '../../../formats/binary/damage.ts';

/** In the order of their codes, from 1, both in well-known binary and in Hive's BINARY. */
export const KINDS = [
  'Point',
  'LineString',
  'Polygon',
  'MultiPoint',
  'MultiLineString',
  'MultiPolygon',
] as const;
export type Kind = (typeof KINDS)[number];

/** x and y, then z and m if the geometry has them. */
export type Position = readonly [x: number, y: number, ...more: number[]];
export type Path = readonly Position[];
/** A point is one path of one position, a line is one path, and a polygon is its outer ring and then its holes. */
export type Member = readonly Path[];

export interface Axes {
  readonly hasZ: boolean;
  readonly hasM: boolean;
}

export interface Geometry extends Axes {
  readonly kind: Kind;
  /** 0 if there is no spatial reference. */
  readonly srid: number;
  /** None if it is empty. Rings are closed; outer ones run anticlockwise, and holes clockwise. */
  readonly members: readonly Member[];
}

export const FLAT: Axes = { hasZ: false, hasM: false };
export const WGS84 = 4326;
/** No x or y may be this far from 0. Below its negative, Esri's shapes take a number for a missing one. */
export const COORDINATE_LIMIT = 1e38;

export function axisCount({ hasZ, hasM }: Axes): number {
  return 2 + Number(hasZ) + Number(hasM);
}

/** 0 for points, 1 for lines, 2 for polygons. */
export function dimensionOf({ kind }: Pick<Geometry, 'kind'>): number {
  return KINDS.indexOf(kind) % 3;
}

export function isMulti({ kind }: Pick<Geometry, 'kind'>): boolean {
  return KINDS.indexOf(kind) >= 3;
}

export function kindOf(dimension: number, multi: boolean): Kind {
  return KINDS[dimension + (multi ? 3 : 0)]!;
}

export function asMulti(geometry: Geometry): Geometry {
  return { ...geometry, kind: kindOf(dimensionOf(geometry), true) };
}

/** For a source that does not tell one member from several. As in Hive, no points at all are an empty POINT. */
export function singleIfOne(geometry: Geometry): Geometry {
  const [dimension, { length }] = [dimensionOf(geometry), geometry.members];
  return { ...geometry, kind: kindOf(dimension, dimension === 0 ? length > 1 : length !== 1) };
}

export function pathsOf({ members }: Geometry): Path[] {
  return members.flat();
}

export function positionsOf({ members }: Geometry): Position[] {
  return members.flat(2) as Position[];
}

export function isSamePlace(a: Position, b: Position): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

export function isClosedPath(path: Path): boolean {
  return isSamePlace(path[0]!, path.at(-1)!);
}

/** Adds up a measure of each edge of a path. */
export function sumOverEdges(path: Path, measure: (from: Position, to: Position) => number): number {
  let sum = 0;
  for (let i = 1; i < path.length; i++) sum += measure(path[i - 1]!, path[i]!);
  return sum;
}

/** Positive if the ring runs anticlockwise. It is measured from its first corner, which keeps the products small. */
export function signedArea(ring: Path): number {
  const [x, y] = ring[0]!;
  return sumOverEdges(ring, (a, b) => (a[0] - x) * (b[1] - y) - (b[0] - x) * (a[1] - y)) / 2;
}

/** The least and the greatest value on one axis; NaN if there is none. */
export function rangeOf(positions: readonly Position[], axis: number): [least: number, greatest: number] {
  let [least, greatest] = [Infinity, -Infinity];
  for (const position of positions) {
    const value = position[axis]!;
    if (value < least) least = value;
    if (value > greatest) greatest = value;
  }
  return least <= greatest ? [least, greatest] : [NaN, NaN];
}

export function closedRing(path: Path): Path {
  return path.length > 1 && isClosedPath(path) ? path : [...path, path[0]!];
}

function orientedRing(path: Path, index: number): Path {
  const ring = closedRing(path);
  const area = signedArea(ring);
  return (index === 0 ? area < 0 : area > 0) ? ring.toReversed() : ring;
}

/** Checks the coordinates, drops empty members, and closes and turns rings. Throws `Damage` for what is no geometry. */
export function makeGeometry(kind: Kind, given: readonly Member[], axes = FLAT, srid = 0): Geometry {
  const [dimension, width] = [dimensionOf({ kind }), axisCount(axes)];
  const members = given
    .filter((member) => member[0]?.length)
    .map((member): Member => {
      const paths = member.filter((path) => path.length > 0);
      for (const path of paths) {
        ensure(
          path.every(
            (each) =>
              each.length === width && Math.max(Math.abs(each[0]), Math.abs(each[1])) < COORDINATE_LIMIT,
          ),
          'a coordinate is missing or too large',
        );
        ensure(dimension > 0 || path.length === 1, 'a point has several positions');
      }
      if (dimension === 2) return paths.map(orientedRing);
      return dimension === 1 && paths[0]!.length === 1 ? [closedRing(paths[0]!)] : paths;
    });
  ensure(isMulti({ kind }) || members.length <= 1, `a ${kind} has several members`);
  return { kind, srid, hasZ: axes.hasZ, hasM: axes.hasM, members };
}

/** Another geometry with the axes and the spatial reference of `source`. */
export function derived(source: Geometry, kind: Kind, members: readonly Member[]): Geometry {
  return { ...source, kind, members };
}

export function rectangle(left: number, bottom: number, right: number, top: number, srid = 0): Geometry {
  const corners: Path = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
    [left, bottom],
  ];
  return makeGeometry('Polygon', [[corners]], FLAT, srid);
}
