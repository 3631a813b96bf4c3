import { BOOLEAN, DOUBLE, type HiveType, INT, STRING } from '../../types/type.ts';
import type { ScalarFunction } from '../definition.ts';
import { implicit } from '../parameters.ts';
import { type Compute, geometry, LINE, shown, SQUARE, spatial } from './define-spatial.ts';
import type { Geometry } from './library/geometry.ts';

const POINTS = 'st_multipoint(1, 2, 3, 4)';
const FRAME = "st_polygon('polygon((0 0, 9 0, 0 9), (1 1, 1 2, 2 1))')";
const AXES = ['X', 'Y', 'Z', 'M'] as const;

/** A function that tells one fact about a geometry. */
function property(
  name: string,
  description: string,
  [sample, result]: readonly [sample: string, result: string],
  returns: HiveType,
  compute: Compute,
): ScalarFunction {
  return spatial({
    usage: `${name}(geometry)`,
    description,
    example: [`${name}(${sample})`, result],
    returns,
    compute,
  });
}

const coordinates = AXES.flatMap((axis, i) => {
  const name = axis.toLowerCase();
  const example = ['st_point(1, 2, 3, 4)', `${i + 1}.0`] as const;
  return [
    property(`st_${name}`, `The ${name} of a point.`, example, DOUBLE, ({ coordinate }) => coordinate(axis)),
    property(`st_min${name}`, `The least ${name}.`, example, DOUBLE, ({ extreme }) => extreme(axis, 'least')),
    property(`st_max${name}`, `The greatest ${name}.`, example, DOUBLE, ({ extreme }) =>
      extreme(axis, 'greatest'),
    ),
  ];
});

const properties = [
  property(
    'st_geometrytype',
    'The kind of geometry.',
    [LINE, 'ST_LINESTRING'],
    STRING,
    () =>
      ({ kind }: Geometry) =>
        `ST_${kind.toUpperCase()}`,
  ),
  property(
    'st_srid',
    'The spatial reference; 0 if it has none.',
    [LINE, '0'],
    INT,
    () =>
      ({ srid }: Geometry) =>
        srid,
  ),
  property(
    'st_dimension',
    '0 for points, 1 for lines, 2 for polygons.',
    [LINE, '1'],
    INT,
    ({ dimensionOf }) => dimensionOf,
  ),
  property(
    'st_coorddim',
    'How many coordinates a position has.',
    [LINE, '2'],
    INT,
    ({ axisCount }) => axisCount,
  ),
  property(
    'st_is3d',
    'Whether it has z.',
    [LINE, 'false'],
    BOOLEAN,
    () =>
      ({ hasZ }: Geometry) =>
        hasZ,
  ),
  property(
    'st_ismeasured',
    'Whether it has m.',
    [LINE, 'false'],
    BOOLEAN,
    () =>
      ({ hasM }: Geometry) =>
        hasM,
  ),
  property(
    'st_isempty',
    'Whether it has no points.',
    [LINE, 'false'],
    BOOLEAN,
    ({ pointCount }) =>
      (given: Geometry) =>
        pointCount(given) === 0,
  ),
  property(
    'st_issimple',
    'Whether it neither crosses nor repeats itself.',
    [LINE, 'true'],
    BOOLEAN,
    ({ isSimple }) => isSimple,
  ),
  property(
    'st_isclosed',
    'Whether each line ends where it starts.',
    [LINE, 'false'],
    BOOLEAN,
    ({ isClosed }) => isClosed,
  ),
  property(
    'st_isring',
    'Whether a line is closed and simple.',
    [LINE, 'false'],
    BOOLEAN,
    ({ isRing }) => isRing,
  ),
  property(
    'st_area',
    'The area, in the units of the coordinates.',
    [SQUARE, '16.0'],
    DOUBLE,
    ({ area }) => area,
  ),
  property(
    'st_length',
    'The length or perimeter, in the units of the coordinates.',
    [LINE, '5.0'],
    DOUBLE,
    ({ length }) => length,
  ),
  property(
    'st_numpoints',
    'The number of positions. The first of a ring counts twice.',
    [SQUARE, '5'],
    INT,
    ({ pointCount }) => pointCount,
  ),
  property(
    'st_numgeometries',
    'The number of members of a multi-geometry.',
    [POINTS, '2'],
    INT,
    ({ memberCount }) => memberCount,
  ),
  property(
    'st_numinteriorring',
    'The number of holes in a polygon.',
    [FRAME, '1'],
    INT,
    ({ holeCount }) => holeCount,
  ),
  spatial({
    usage: 'st_geodesiclengthwgs84(geometry)',
    description: 'The length on the Earth, in metres; NULL unless the spatial reference is 4326.',
    example: [`round(st_geodesiclengthwgs84(st_setsrid(st_linestring(0, 0, 1, 0), 4326)))`, '111319.0'],
    returns: DOUBLE,
    compute: ({ geodesicLength }) => geodesicLength,
  }),
];

const numbered = [geometry, implicit(INT)];

const parts = [
  spatial({
    usage: 'st_geometryn(geometry, n)',
    description: 'One member of a multi-geometry, counted from 1.',
    example: shown(`st_geometryn(${POINTS}, 2)`, 'POINT (3 4)'),
    takes: numbered,
    compute: ({ memberAt }) => memberAt,
  }),
  spatial({
    usage: 'st_pointn(geometry, n)',
    description: 'One point of a line or multipoint, counted from 1.',
    example: shown(`st_pointn(${LINE}, 2)`, 'POINT (3 4)'),
    takes: numbered,
    compute: ({ pointAt }) => pointAt,
  }),
  spatial({
    usage: 'st_startpoint(line)',
    description: 'The first point of a line.',
    example: shown(`st_startpoint(${LINE})`, 'POINT (0 0)'),
    compute: ({ startPoint }) => startPoint,
  }),
  spatial({
    usage: 'st_endpoint(line)',
    description: 'The last point of a line.',
    example: shown(`st_endpoint(${LINE})`, 'POINT (3 4)'),
    compute: ({ endPoint }) => endPoint,
  }),
  spatial({
    usage: 'st_exteriorring(polygon)',
    description: 'The outer ring of a polygon, as a line.',
    example: shown(`st_exteriorring(${FRAME})`, 'LINESTRING (0 0, 9 0, 0 9, 0 0)'),
    compute: ({ exteriorRing }) => exteriorRing,
  }),
  spatial({
    usage: 'st_interiorringn(polygon, n)',
    description: 'One hole of a polygon, counted from 1, as a line.',
    example: shown(`st_interiorringn(${FRAME}, 1)`, 'LINESTRING (1 1, 1 2, 2 1, 1 1)'),
    takes: numbered,
    compute: ({ holeAt }) => holeAt,
  }),
  spatial({
    usage: 'st_boundary(geometry)',
    description: 'The ends of a line, or the rings of a polygon.',
    example: shown(`st_boundary(${LINE})`, 'MULTIPOINT ((0 0), (3 4))'),
    compute: ({ boundary }) => boundary,
  }),
];

export const geometryAccessors = [...coordinates, ...properties, ...parts];
