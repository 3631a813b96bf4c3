import geographiclib from 'geographiclib-geodesic';
import DistanceOp from 'jsts/org/locationtech/jts/operation/distance/DistanceOp.js';
import {
  dimensionOf,
  type Geometry,
  pathsOf,
  type Position,
  positionsOf,
  rangeOf,
  signedArea,
  sumOverEdges,
  WGS84,
} from './geometry.ts';
import { toJts } from './jts.ts';
import { positionOfPoint } from './parts.ts';

export type Axis = 'X' | 'Y' | 'Z' | 'M';

/** Hive's mean radius of the Earth, in metres. */
const EARTH = new geographiclib.Geodesic.Geodesic(6_371_008, 0);

/** Where an axis is in the geometry's positions; undefined if it lacks the axis. */
function indexOf(axis: Axis, { hasZ, hasM }: Geometry): number | undefined {
  return { X: 0, Y: 1, Z: hasZ ? 2 : undefined, M: hasM ? 2 + Number(hasZ) : undefined }[axis];
}

export function coordinate(axis: Axis): (point: Geometry) => number | null {
  return (point) => positionOfPoint(point)?.[indexOf(axis, point) ?? -1] ?? null;
}

export function extreme(axis: Axis, end: 'least' | 'greatest'): (geometry: Geometry) => number | null {
  return (geometry) => {
    const index = indexOf(axis, geometry);
    return index === undefined ? null : rangeOf(positionsOf(geometry), index)[end === 'least' ? 0 : 1];
  };
}

export function area(geometry: Geometry): number {
  return dimensionOf(geometry) === 2 ? pathsOf(geometry).reduce((sum, ring) => sum + signedArea(ring), 0) : 0;
}

function lengthBy(geometry: Geometry, measure: (from: Position, to: Position) => number): number {
  return pathsOf(geometry).reduce((sum, path) => sum + sumOverEdges(path, measure), 0);
}

export function length(geometry: Geometry): number {
  return lengthBy(geometry, (a, b) => Math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2));
}

export function distance(a: Geometry, b: Geometry): number {
  return a.members.length > 0 && b.members.length > 0 ? DistanceOp.distance(toJts(a), toJts(b)) : NaN;
}

/** Positions are longitude and latitude. A latitude beyond a pole gives NaN. */
function metresOver(surface: typeof EARTH, from: Position, to: Position): number {
  return surface.Inverse(from[1], from[0], to[1], to[0]).s12!;
}

export function geodesicLength(geometry: Geometry): number | null {
  if (geometry.srid !== WGS84) return null;
  return lengthBy(geometry, (from, to) => metresOver(geographiclib.Geodesic.WGS84, from, to));
}

export function distanceOnSphere(a: Geometry, b: Geometry): number | null {
  const [from, to] = [positionOfPoint(a), positionOfPoint(b)];
  return from && to ? metresOver(EARTH, from, to) : null;
}
