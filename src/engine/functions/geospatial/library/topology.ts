// How geometries lie to each other, and to themselves.
import SimplePointInAreaLocator from 'jsts/org/locationtech/jts/algorithm/locate/SimplePointInAreaLocator.js';
import IsSimpleOp from 'jsts/org/locationtech/jts/operation/IsSimpleOp.js';
import RelateOp from 'jsts/org/locationtech/jts/operation/relate/RelateOp.js';
import IsValidOp from 'jsts/org/locationtech/jts/operation/valid/IsValidOp.js';
import { dimensionOf, type Geometry, isClosedPath, isSamePlace, pathsOf } from './geometry.ts';
import { coordinateOf, EXTERIOR, toJts } from './jts.ts';
import { nodedPair } from './noding.ts';
import { positionOfPoint } from './parts.ts';

export type Relation = (a: Geometry, b: Geometry) => boolean;

/** JSTS's code for a place inside a geometry, and not on its boundary. */
const INTERIOR = 0;

/** None of these holds for geometries that lie apart, or for an empty one. */
function relation(
  name: 'contains' | 'crosses' | 'equalsTopo' | 'intersects' | 'overlaps' | 'touches',
): Relation {
  return (a, b) => envelopesIntersect(a, b) && RelateOp[name](...nodedPair(a, b));
}

/** Where a point lies in a polygon, which is far cheaper to find than a whole relation. Undefined for other pairs. */
function locate(point: Geometry, area: Geometry): number | undefined {
  const position = positionOfPoint(point);
  if (!position || dimensionOf(area) !== 2) return undefined;
  return SimplePointInAreaLocator.locate(coordinateOf(position), toJts(area));
}

const [containsAny, intersectsAny] = [relation('contains'), relation('intersects')];

export const crosses = relation('crosses');
export const equals = relation('equalsTopo');
export const overlaps = relation('overlaps');
export const touches = relation('touches');

export function contains(a: Geometry, b: Geometry): boolean {
  const place = locate(b, a);
  return place === undefined ? containsAny(a, b) : place === INTERIOR;
}

export function within(a: Geometry, b: Geometry): boolean {
  return contains(b, a);
}

export function intersects(a: Geometry, b: Geometry): boolean {
  const place = locate(a, b) ?? locate(b, a);
  return place === undefined ? intersectsAny(a, b) : place !== EXTERIOR;
}

export function disjoint(a: Geometry, b: Geometry): boolean {
  return !intersects(a, b);
}

export function envelopesIntersect(a: Geometry, b: Geometry): boolean {
  return toJts(a).getEnvelopeInternal().intersects(toJts(b).getEnvelopeInternal());
}

export function relate(a: Geometry, b: Geometry, pattern: string): boolean | null {
  return /^[TF*012]{9}$/.test(pattern) ? RelateOp.relate(...nodedPair(a, b)).matches(pattern) : null;
}

/** What is wrong with a polygon, such as "Self-intersection"; undefined if it is valid. */
export function faultOf(polygon: Geometry): string | undefined {
  return new IsValidOp(toJts(polygon)).getValidationError()?.getMessage();
}

/** For Hive, unlike for JSTS, a position that is written twice in a row makes a geometry not simple. */
export function isSimple(geometry: Geometry): boolean {
  const repeats = pathsOf(geometry).some((path) =>
    path.some((each, i) => i > 0 && isSamePlace(path[i - 1]!, each)),
  );
  if (repeats) return false;
  return dimensionOf(geometry) === 2 ? !faultOf(geometry) : new IsSimpleOp(toJts(geometry)).isSimple();
}

export function isClosed(geometry: Geometry): boolean | null {
  return dimensionOf(geometry) === 1
    ? geometry.members.length > 0 && pathsOf(geometry).every(isClosedPath)
    : null;
}

export function isRing(geometry: Geometry): boolean | null {
  return geometry.kind === 'LineString' ? isClosed(geometry) && isSimple(geometry) : null;
}
