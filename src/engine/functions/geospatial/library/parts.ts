// Picks pieces out of a geometry. Each counts from 1, and gives NULL for a kind that has no such piece.
import {
  derived,
  dimensionOf,
  type Geometry,
  isMulti,
  kindOf,
  type Member,
  type Path,
  pathsOf,
  type Position,
  positionsOf,
} from './geometry.ts';

function pointOf(source: Geometry, position: Position | undefined): Geometry | null {
  return position ? derived(source, 'Point', [[[position]]]) : null;
}

function lineOf(source: Geometry, path: Path | undefined): Geometry | null {
  return path ? derived(source, 'LineString', [[path]]) : null;
}

export function positionOfPoint({ kind, members }: Geometry): Position | undefined {
  return kind === 'Point' ? members[0]?.[0]![0] : undefined;
}

export function memberCount(geometry: Geometry): number | null {
  return isMulti(geometry) ? geometry.members.length : null;
}

export function memberAt(geometry: Geometry, n: number): Geometry | null {
  const member = isMulti(geometry) ? geometry.members[n - 1] : undefined;
  return member ? derived(geometry, kindOf(dimensionOf(geometry), false), [member]) : null;
}

export function pointCount(geometry: Geometry): number {
  return positionsOf(geometry).length;
}

/** Hive takes 0 for 1 here. */
export function pointAt(geometry: Geometry, n: number): Geometry | null {
  if (geometry.kind === 'Point' || dimensionOf(geometry) === 2) return null;
  return pointOf(geometry, positionsOf(geometry)[n === 0 ? 0 : n - 1]);
}

export function startPoint(line: Geometry): Geometry | null {
  return line.kind === 'LineString' ? pointAt(line, 1) : null;
}

export function endPoint(line: Geometry): Geometry | null {
  return line.kind === 'LineString' ? pointAt(line, pointCount(line)) : null;
}

export function exteriorRing(polygon: Geometry): Geometry | null {
  return polygon.kind === 'Polygon' ? lineOf(polygon, pathsOf(polygon)[0]) : null;
}

export function holeCount(polygon: Geometry): number | null {
  return polygon.kind === 'Polygon' ? pathsOf(polygon).slice(1).length : null;
}

export function holeAt(polygon: Geometry, n: number): Geometry | null {
  return polygon.kind === 'Polygon' && n > 0 ? lineOf(polygon, pathsOf(polygon)[n]) : null;
}

/** The places where an odd number of lines end. */
function looseEnds(paths: readonly Path[]): Member[] {
  const ends = new Map<string, Member>();
  for (const end of paths.flatMap((path) => [path[0]!, path.at(-1)!])) {
    const place = `${end[0]} ${end[1]}`;
    if (!ends.delete(place)) ends.set(place, [[end]]);
  }
  return [...ends.values()];
}

export function boundary(geometry: Geometry): Geometry {
  const paths = pathsOf(geometry);
  if (dimensionOf(geometry) < 2) return derived(geometry, 'MultiPoint', looseEnds(paths));
  const rings = paths.map((ring) => [ring]);
  return derived(geometry, kindOf(1, rings.length !== 1), rings);
}
