// Geometries that are computed from others. They have only x and y.
import Centroid from 'jsts/org/locationtech/jts/algorithm/Centroid.js';
import ConvexHull from 'jsts/org/locationtech/jts/algorithm/ConvexHull.js';
import BufferOp from 'jsts/org/locationtech/jts/operation/buffer/BufferOp.js';
import BufferParameters from 'jsts/org/locationtech/jts/operation/buffer/BufferParameters.js';
import LineMerger from 'jsts/org/locationtech/jts/operation/linemerge/LineMerger.js';
import OverlayOp from 'jsts/org/locationtech/jts/operation/overlay/OverlayOp.js';
import UnaryUnionOp from 'jsts/org/locationtech/jts/operation/union/UnaryUnionOp.js';
import { executionError } from '../../../types/error.ts';
import {
  asMulti,
  COORDINATE_LIMIT,
  derived,
  dimensionOf,
  FLAT,
  type Geometry,
  isClosedPath,
  kindOf,
  makeGeometry,
  type Member,
  type Path,
  pathsOf,
  type Position,
  positionsOf,
  rangeOf,
  rectangle,
  singleIfOne,
} from './geometry.ts';
import { elementsOf, type JtsGeometry, jtsCollection, memberFromJts, toJts } from './jts.ts';
import { noded, nodedPair } from './noding.ts';
import { faultOf } from './topology.ts';
import { writeWkt } from './wkt.ts';

/** Hive draws a circle with 96 edges. */
const EDGES_IN_QUADRANT = 24;

/** Hive starts each ring at its lowest corner, the leftmost of them, and lists members in that order. */
function byHeight(a: Position, b: Position): number {
  return a[1] - b[1] || a[0] - b[0];
}

function fromLowestCorner(ring: Path): Path {
  const lowest = ring.reduce((found, each, i) => (byHeight(each, ring[found]!) < 0 ? i : found), 0);
  return [...ring.slice(lowest, -1), ...ring.slice(0, lowest + 1)];
}

/** JSTS cuts lines wherever they meet anything. */
function joinedLines(lines: readonly JtsGeometry[]): JtsGeometry[] {
  const merger = new LineMerger();
  for (const line of lines) merger.add(line);
  return merger.getMergedLineStrings().toArray();
}

/** Hive has no geometry of mixed dimensions, so only the elements of one are kept. */
function resultOf(result: JtsGeometry, dimension: number, srid: number): Geometry {
  const elements = elementsOf(result).filter((element) => element.getDimension() === dimension);
  const members = (dimension === 1 && elements.length > 1 ? joinedLines(elements) : elements)
    .map(
      (element): Member =>
        dimension === 2 ? memberFromJts(element).map(fromLowestCorner) : memberFromJts(element),
    )
    .sort((a, b) => byHeight(a[0]![0]!, b[0]![0]!));
  return singleIfOne(makeGeometry(kindOf(dimension, true), members, FLAT, srid));
}

/** A polygon that crosses itself has no clear inside, and JSTS would answer for some part of it. */
function checked(geometry: Geometry): Geometry {
  const fault = dimensionOf(geometry) === 2 && faultOf(geometry);
  if (!fault) return geometry;
  throw executionError(`Invalid polygon: ${fault}`, {
    explanation: `In ${writeWkt(geometry).slice(0, 80)}. WHERE st_issimple(...) leaves such rows out.`,
  });
}

function overlay(
  name: 'difference' | 'intersection' | 'symDifference',
  a: Geometry,
  b: Geometry,
): JtsGeometry {
  return OverlayOp[name](...nodedPair(checked(a), checked(b)));
}

function highestDimension(geometries: readonly Geometry[]): number {
  const filled = geometries.filter(({ members }) => members.length > 0);
  return (filled.length > 0 ? filled : geometries).reduce(
    (most, each) => Math.max(most, dimensionOf(each)),
    0,
  );
}

/** NULL if the common part has mixed dimensions, such as an area and a line beside it. */
export function intersection(a: Geometry, b: Geometry): Geometry | null {
  const common = overlay('intersection', a, b);
  const [dimension = 2, ...others] = new Set(elementsOf(common).map((element) => element.getDimension()));
  return others.length > 0 ? null : resultOf(common, dimension, a.srid);
}

export function intersectionOfAll([first, ...others]: readonly Geometry[]): Geometry | null {
  return others.reduce<Geometry | null>((common, each) => common && intersection(common, each), first!);
}

export function difference(a: Geometry, b: Geometry): Geometry {
  return dimensionOf(b) < dimensionOf(a)
    ? singleIfOne(a)
    : resultOf(overlay('difference', a, b), dimensionOf(a), a.srid);
}

export function symmetricDifference(a: Geometry, b: Geometry): Geometry {
  if (dimensionOf(a) !== dimensionOf(b))
    return singleIfOne(dimensionOf(a) === highestDimension([a, b]) ? a : b);
  return resultOf(overlay('symDifference', a, b), dimensionOf(a), a.srid);
}

export function unionOfAll(geometries: readonly Geometry[]): Geometry {
  const dimension = highestDimension(geometries);
  const kept = geometries.filter((each) => dimensionOf(each) === dimension).map(checked);
  if (kept.length === 1) return singleIfOne(kept[0]!);
  return resultOf(UnaryUnionOp.union(jtsCollection(noded(kept))), dimension, kept[0]!.srid);
}

export function union(...geometries: Geometry[]): Geometry {
  return asMulti(unionOfAll(geometries));
}

export function convexHullOfAll(geometries: readonly Geometry[]): Geometry {
  const hull: JtsGeometry = new ConvexHull(jtsCollection(geometries)).getConvexHull();
  return resultOf(hull, hull.isEmpty() ? 2 : hull.getDimension(), geometries[0]!.srid);
}

export function convexHull(...geometries: Geometry[]): Geometry {
  const hull = convexHullOfAll(geometries);
  return hull.kind === 'Point' ? hull : asMulti(hull);
}

/** Each closed path as two open lines. */
function openPathsOf(geometry: Geometry): Geometry {
  const open = pathsOf(geometry).flatMap((path) =>
    isClosedPath(path) && path.length > 2 ? [path.slice(0, 2), path.slice(1)] : [path],
  );
  return derived(
    geometry,
    'MultiLineString',
    open.map((path) => [path]),
  );
}

function widened(geometry: Geometry, distance: number): Geometry {
  const parameters = new BufferParameters(EDGES_IN_QUADRANT);
  parameters.setSimplifyFactor(0);
  return resultOf(BufferOp.bufferOp(toJts(geometry), distance, parameters), 2, geometry.srid);
}

/**
 * When JSTS moves a small ring inwards by more than its width, the ring turns inside out and leaves a false area or
 * hole. So wherever a ring would move inwards, a band along its open halves is added or taken away.
 */
export function buffer(geometry: Geometry, distance: number): Geometry | null {
  if (!(Math.abs(distance) < COORDINATE_LIMIT)) return null;
  if (distance === 0) return geometry;
  const dimension = dimensionOf(checked(geometry));
  if (dimension < 2) return widened(dimension === 1 ? openPathsOf(geometry) : geometry, distance);
  if (distance > 0 && geometry.members.every((rings) => rings.length === 1))
    return widened(geometry, distance);
  const band = widened(openPathsOf(geometry), Math.abs(distance));
  return distance > 0 ? unionOfAll([geometry, band]) : difference(geometry, band);
}

export function centroid(geometry: Geometry): Geometry {
  const centre = geometry.members.length > 0 ? Centroid.getCentroid(toJts(geometry)) : undefined;
  return makeGeometry('Point', centre ? [[[[centre.x, centre.y]]]] : [], FLAT, geometry.srid);
}

export function envelope(geometry: Geometry): Geometry {
  const positions = positionsOf(geometry);
  if (positions.length === 0) return makeGeometry('MultiPolygon', [], FLAT, geometry.srid);
  const [[left, right], [bottom, top]] = [rangeOf(positions, 0), rangeOf(positions, 1)];
  return rectangle(left, bottom, right, top, geometry.srid);
}
