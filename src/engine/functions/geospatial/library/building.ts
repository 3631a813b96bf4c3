// Makes geometries of numbers. A NULL among them, or an x without its y, throws `Damage`.
import { ensure } from '../../../formats/binary/damage.ts';
import { readGeometry } from './bodies.ts';
import { dimensionOf, type Geometry, type Kind, makeGeometry, type Path, type Position } from './geometry.ts';
import { positionOfPoint } from './parts.ts';

type Numbers = readonly (number | null)[];

const FEWEST_CORNERS = 3;

/** From x, y, x, y and so on. */
function pathOf(kind: Kind, numbers: Numbers): Path {
  const length = numbers.length / 2;
  ensure(Number.isInteger(length), 'an x lacks its y');
  ensure(length >= (dimensionOf({ kind }) === 2 ? FEWEST_CORNERS : 1), 'it has too few positions');
  return Array.from({ length }, (_, i) => [numbers[2 * i] ?? NaN, numbers[2 * i + 1] ?? NaN]);
}

/** A z or m that is NULL is left out. */
export function point(x: number | null, y: number | null, z?: number | null, m?: number | null): Geometry {
  const position: Position = [x ?? NaN, y ?? NaN, ...[z, m].filter((value) => typeof value === 'number')];
  return makeGeometry('Point', [[[position]]], { hasZ: typeof z === 'number', hasM: typeof m === 'number' });
}

export function fromNumbers(kind: Kind): (...numbers: number[]) => Geometry {
  return (...numbers) => {
    const path = pathOf(kind, numbers);
    return makeGeometry(kind, kind === 'MultiPoint' ? path.map((position) => [[position]]) : [[path]]);
  };
}

export function fromArrays(kind: Kind): (...arrays: Numbers[]) => Geometry {
  return (...arrays) => {
    const members = arrays.map((numbers) => [pathOf(kind, numbers)]);
    return makeGeometry(kind, members);
  };
}

export function lineOfAxes(xs: Numbers, ys: Numbers): Geometry {
  ensure(xs.length === ys.length, 'an x lacks its y');
  return fromArrays('LineString')(xs.flatMap((x, i) => [x, ys[i] ?? null]));
}

/** As in Hive, the line has no spatial reference, whatever its points have. */
export function lineOfPoints(encoded: readonly (Uint8Array | null)[]): Geometry | null {
  const points = encoded.map(readGeometry);
  const path = points.map((each) => each && positionOfPoint(each));
  return points[0] && path.every((each) => !!each) ? makeGeometry('LineString', [[path]], points[0]) : null;
}

/** The same reader, which gives NULL for a geometry of any other kind. */
export function only<Source>(
  kind: Kind,
  read: (source: Source, srid?: number) => Geometry,
): (source: Source, srid?: number) => Geometry | null {
  return (source, srid) => {
    const geometry = read(source, srid);
    return geometry.kind === kind ? geometry : null;
  };
}
