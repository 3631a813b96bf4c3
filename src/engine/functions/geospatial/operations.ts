import { BIGINT, BINARY, DOUBLE, isNumeric } from '../../types/type.ts';
import { collecting } from '../aggregates/collect.ts';
import { aggregate, type Manual } from '../define.ts';
import type { AggregateFunction } from '../definition.ts';
import { either, implicit, matching, repeated } from '../parameters.ts';
import { geometry, geometryOrText, LINE, shown, SQUARE, spatial, spatialLibrary } from './define-spatial.ts';

const PAIR = `${SQUARE}, st_polygon(2, 0, 6, 0, 6, 4, 2, 4)`;

function groupOperation(
  manual: Manual,
  combine: 'convexHullOfAll' | 'intersectionOfAll' | 'unionOfAll',
): AggregateFunction {
  return aggregate({
    ...manual,
    takes: [geometry],
    bind() {
      const library = spatialLibrary();
      const fold = collecting<Uint8Array>((values) => library.combineGroup(library[combine], values));
      return { returns: BINARY, fold };
    },
  });
}

export const geometryOperations = [
  spatial({
    usage: 'st_intersection(a, b)',
    description: 'What a and b have in common; NULL if that mixes points, lines and polygons.',
    example: shown(`st_intersection(${PAIR})`, 'POLYGON ((2 0, 4 0, 4 4, 2 4, 2 0))'),
    takes: [geometry, geometry],
    compute: ({ intersection }) => intersection,
  }),
  spatial({
    usage: 'st_difference(a, b)',
    description: 'The part of a that is not in b.',
    example: shown(`st_difference(${PAIR})`, 'POLYGON ((0 0, 2 0, 2 4, 0 4, 0 0))'),
    takes: [geometry, geometry],
    compute: ({ difference }) => difference,
  }),
  spatial({
    usage: 'st_symmetricdiff(a, b)',
    description: 'What is in only one of a and b. Of mixed dimensions, only the highest is kept.',
    example: [`st_area(st_symmetricdiff(${PAIR}))`, '16.0'],
    takes: [geometry, geometry],
    compute: ({ symmetricDifference }) => symmetricDifference,
  }),
  spatial({
    usage: 'st_union(geometry, ...)',
    description: 'What is in any of them. Of mixed dimensions, only the highest is kept.',
    example: [`st_area(st_union(${PAIR}))`, '24.0'],
    takes: [geometry, repeated(geometry)],
    compute: ({ union }) => union,
  }),
  spatial({
    usage: 'st_convexhull(geometry, ...)',
    description: 'The smallest convex geometry around all of them.',
    example: shown(`st_convexhull(${LINE}, st_point(3, 0))`, 'MULTIPOLYGON (((0 0, 3 0, 3 4, 0 0)))'),
    takes: [geometry, repeated(geometry)],
    compute: ({ convexHull }) => convexHull,
  }),
  spatial({
    usage: 'st_buffer(geometry, distance)',
    description: 'All that lies within a distance of it. A negative distance shrinks a polygon.',
    example: shown(`st_buffer(${SQUARE}, -1)`, 'POLYGON ((1 1, 3 1, 3 3, 1 3, 1 1))'),
    takes: [geometry, implicit(DOUBLE)],
    compute: ({ buffer }) => buffer,
  }),
  spatial({
    usage: 'st_centroid(geometry)',
    description: 'The centre of mass.',
    example: shown(`st_centroid(${SQUARE})`, 'POINT (2 2)'),
    compute: ({ centroid }) => centroid,
  }),
  spatial({
    usage: 'st_envelope(geometry)',
    description: 'The bounding rectangle.',
    example: shown(`st_envelope(${LINE})`, 'POLYGON ((0 0, 3 0, 3 4, 0 4, 0 0))'),
    compute: ({ envelope }) => envelope,
  }),
  spatial({
    usage: 'st_bin(size, point)',
    description: 'The number of the square that holds the point, in a grid of squares of that size.',
    example: ['st_bin(1, st_point(1, 1)) = st_bin(1, st_point(1.2, 1.2))', 'true'],
    takes: [implicit(DOUBLE), geometryOrText],
    returns: BIGINT,
    compute: ({ bin }) => bin,
  }),
  spatial({
    usage: 'st_binenvelope(size, bin)',
    description: 'The square that has a number from st_bin, or that holds a point.',
    example: shown(
      'st_binenvelope(1, st_point(1, 1))',
      'POLYGON ((0.5 0.5, 1.5 0.5, 1.5 1.5, 0.5 1.5, 0.5 0.5))',
    ),
    takes: [implicit(DOUBLE), either(geometryOrText, matching('a number', isNumeric, BIGINT))],
    compute: ({ binEnvelope }) => binEnvelope,
  }),
  groupOperation(
    {
      usage: 'st_aggr_union(geometry)',
      description: 'The union of the geometries of a group.',
      example: shown('st_aggr_union(st_point(x, 0))', 'MULTIPOINT ((1 0), (2 0), (5 0))'),
    },
    'unionOfAll',
  ),
  groupOperation(
    {
      usage: 'st_aggr_intersection(geometry)',
      description: 'What all the geometries of a group have in common.',
      example: ['st_length(st_aggr_intersection(st_linestring(0, 0, y, 0)))', '3.0'],
    },
    'intersectionOfAll',
  ),
  groupOperation(
    {
      usage: 'st_aggr_convexhull(geometry)',
      description: 'The smallest convex geometry around all those of a group.',
      example: shown('st_aggr_convexhull(st_point(x, y))', 'POLYGON ((1 3, 5 9, 2 7, 1 3))'),
    },
    'convexHullOfAll',
  ),
];
