import { convertsImplicitly } from '../../types/coercion.ts';
import { arrayType, BINARY, DOUBLE, type HiveType } from '../../types/type.ts';
import { type Manual, scalar } from '../define.ts';
import { ArgumentError, type ScalarFunction } from '../definition.ts';
import {
  anything,
  implicit,
  matching,
  optional,
  type Parameter,
  repeated,
  text,
  WRONG_ARGUMENTS,
} from '../parameters.ts';
import { type Compute, shown, spatial, spatialLibrary } from './define-spatial.ts';
import type { Kind } from './library/geometry.ts';

/** One way to call a constructor. Its arguments are all alike. */
interface Form {
  readonly each: Parameter;
  readonly count: readonly [fewest: number, most: number];
  readonly compute: Compute;
  readonly takesNulls?: boolean;
}

function arrayOf(element: HiveType): Parameter {
  const fits = (type: HiveType): boolean =>
    type.kind === 'array' && convertsImplicitly(type.element, element);
  return matching('an array', fits, arrayType(element));
}

const coordinate = implicit(DOUBLE);

function ofNumbers(kind: Kind): Form {
  return { each: coordinate, count: [2, Infinity], compute: ({ fromNumbers }) => fromNumbers(kind) };
}

function ofArrays(kind: Kind): Form {
  return { each: arrayOf(DOUBLE), count: [1, Infinity], compute: ({ fromArrays }) => fromArrays(kind) };
}

/** Besides its own forms, each takes the well-known text of its kind. */
function constructorOf(kind: Kind, manual: Manual, ...forms: Form[]): ScalarFunction {
  const ofText: Form = { each: text, count: [1, 1], compute: ({ only, readWkt }) => only(kind, readWkt) };
  return scalar({
    ...manual,
    description: `${manual.description} It also takes the well-known text of one.`,
    takes: [anything, repeated(anything)],
    bind(args) {
      const form = [ofText, ...forms].find(
        ({ each, count: [fewest, most] }) =>
          args.length >= fewest && args.length <= most && args.every(({ type }) => each.accept(type)),
      );
      if (!form) throw new ArgumentError(WRONG_ARGUMENTS, `These arguments do not make a ${kind}`);
      const library = spatialLibrary();
      return {
        parameters: args.map(({ type }) => form.each.accept(type)!),
        returns: BINARY,
        takesNulls: form.takesNulls,
        body: library.bodyOf(form.compute(library), []),
      };
    },
  });
}

export const geometryConstructors = [
  constructorOf(
    'Point',
    {
      usage: 'st_point(x, y[, z[, m]])',
      description: 'A point. On the Earth, x is the longitude and y the latitude.',
      example: shown('st_point(1.5, 2)', 'POINT (1.5 2)'),
    },
    { each: coordinate, count: [2, 4], compute: ({ point }) => point, takesNulls: true },
  ),
  spatial({
    usage: 'st_pointz(x, y, z[, m])',
    description: 'A point with a height.',
    example: shown('st_pointz(1, 2, 3)', 'POINT Z (1 2 3)'),
    takes: [coordinate, coordinate, coordinate, optional(coordinate)],
    compute: ({ point }) => point,
  }),
  constructorOf(
    'LineString',
    {
      usage: 'st_linestring(x, y, ...)',
      description:
        'A line through the positions, through an array of points, or through arrays of x and of y.',
      example: shown('st_linestring(0, 0, 3, 4)', 'LINESTRING (0 0, 3 4)'),
    },
    ofNumbers('LineString'),
    { each: arrayOf(DOUBLE), count: [2, 2], compute: ({ lineOfAxes }) => lineOfAxes },
    { each: arrayOf(BINARY), count: [1, 1], compute: ({ lineOfPoints }) => lineOfPoints },
  ),
  constructorOf(
    'Polygon',
    {
      usage: 'st_polygon(x, y, ...)',
      description: 'A polygon with three or more corners.',
      example: shown('st_polygon(0, 0, 4, 0, 0, 4)', 'POLYGON ((0 0, 4 0, 0 4, 0 0))'),
    },
    ofNumbers('Polygon'),
  ),
  constructorOf(
    'MultiPoint',
    {
      usage: 'st_multipoint(x, y, ...)',
      description: 'A geometry of several points.',
      example: shown('st_multipoint(1, 2, 3, 4)', 'MULTIPOINT ((1 2), (3 4))'),
    },
    ofNumbers('MultiPoint'),
  ),
  constructorOf(
    'MultiLineString',
    {
      usage: 'st_multilinestring(array(x, y, ...), ...)',
      description: 'A geometry of several lines.',
      example: shown('st_multilinestring(array(0, 0, 3, 4))', 'MULTILINESTRING ((0 0, 3 4))'),
    },
    ofArrays('MultiLineString'),
  ),
  constructorOf(
    'MultiPolygon',
    {
      usage: 'st_multipolygon(array(x, y, ...), ...)',
      description: 'A geometry of several polygons.',
      example: shown('st_multipolygon(array(0, 0, 4, 0, 0, 4))', 'MULTIPOLYGON (((0 0, 4 0, 0 4, 0 0)))'),
    },
    ofArrays('MultiPolygon'),
  ),
];
