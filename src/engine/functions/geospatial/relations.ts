import { BOOLEAN, DOUBLE, STRING } from '../../types/type.ts';
import { scalar } from '../define.ts';
import type { ScalarFunction } from '../definition.ts';
import { implicit } from '../parameters.ts';
import { geometry, geometryOrText, LINE, SQUARE, spatial, spatialLibrary } from './define-spatial.ts';

type RelationName =
  'contains' | 'crosses' | 'disjoint' | 'equals' | 'intersects' | 'overlaps' | 'touches' | 'within';

const INSIDE = 'st_point(1, 1)';
const OUTSIDE = 'st_point(7, 8)';

/** The two samples are a pair for which it holds. */
function relation(name: RelationName, meaning: string, first: string, second: string): ScalarFunction {
  return scalar({
    usage: `st_${name}(a, b)`,
    description: `Whether ${meaning}. Each is a geometry or its well-known text. False if either is NULL.`,
    example: [`st_${name}(${first}, ${second})`, 'true'],
    takes: [geometryOrText, geometryOrText],
    bind() {
      const library = spatialLibrary();
      return { returns: BOOLEAN, takesNulls: true, body: library.relationBody(library[name]) };
    },
  });
}

export const geometryRelations = [
  relation('contains', 'b lies in a, and not only on its boundary', SQUARE, INSIDE),
  relation('within', 'a lies in b, and not only on its boundary', INSIDE, SQUARE),
  relation('intersects', 'a and b have a point in common', SQUARE, LINE),
  relation('disjoint', 'a and b have no point in common', SQUARE, OUTSIDE),
  relation('equals', 'a and b cover the same points', LINE, "'linestring(3 4, 0 0)'"),
  relation('touches', 'a and b meet only at a boundary', SQUARE, 'st_point(4, 1)'),
  relation('crosses', 'a passes through b', LINE, 'st_linestring(0, 4, 3, 0)'),
  relation(
    'overlaps',
    'a and b have one dimension, and share some but not all of each',
    SQUARE,
    'st_polygon(2, 2, 6, 2, 2, 6)',
  ),
  spatial({
    usage: 'st_envintersects(a, b)',
    description: 'Whether the bounding rectangles of a and b have a point in common.',
    example: [`st_envintersects(${LINE}, ${INSIDE})`, 'true'],
    takes: [geometry, geometry],
    returns: BOOLEAN,
    compute: ({ envelopesIntersect }) => envelopesIntersect,
  }),
  spatial({
    usage: 'st_relate(a, b, pattern)',
    description: 'Whether a and b fit a DE-9IM pattern.',
    example: [`st_relate(${INSIDE}, ${SQUARE}, 'T*F**F***')`, 'true'],
    takes: [geometry, geometry, implicit(STRING)],
    returns: BOOLEAN,
    compute: ({ relate }) => relate,
  }),
  spatial({
    usage: 'st_distance(a, b)',
    description: 'The shortest distance, in the units of the coordinates.',
    example: [`st_distance(${SQUARE}, ${OUTSIDE})`, '5.0'],
    takes: [geometry, geometry],
    returns: DOUBLE,
    compute: ({ distance }) => distance,
  }),
  spatial({
    usage: 'st_distancesphere(a, b)',
    description: 'The distance between two points on a round Earth, in metres.',
    example: ['round(st_distancesphere(st_point(0, 0), st_point(1, 0)))', '111195.0'],
    takes: [geometry, geometry],
    returns: DOUBLE,
    compute: ({ distanceOnSphere }) => distanceOnSphere,
  }),
];
