import { BINARY, INT, STRING } from '../../types/type.ts';
import type { ScalarFunction } from '../definition.ts';
import { implicit, optional } from '../parameters.ts';
import { geometry, shown, spatial } from './define-spatial.ts';
import type { Geometry, Kind } from './library/geometry.ts';

const POINT = 'st_point(1, 2)';
const fromText = [implicit(STRING), optional(implicit(INT))];
const fromBytes = [implicit(BINARY), optional(implicit(INT))];

function wkbReader(name: string, kind: Kind, coordinates: string): ScalarFunction {
  const sample = `${kind.toUpperCase()} ${coordinates}`;
  return spatial({
    usage: `st_${name}fromwkb(bytes[, srid])`,
    description: `A ${kind} from well-known binary; NULL for any other kind.`,
    example: shown(`st_${name}fromwkb(st_asbinary(st_geomfromtext('${sample}')))`, sample),
    takes: fromBytes,
    compute: ({ only, readWkb }) => only(kind, readWkb),
  });
}

export const geometryConversions = [
  spatial({
    usage: 'st_geomfromtext(text[, srid])',
    description: 'A geometry from well-known text; NULL if it is malformed.',
    example: shown("st_geomfromtext('point(1 2)')", 'POINT (1 2)'),
    takes: fromText,
    compute: ({ readWkt }) => readWkt,
  }),
  spatial({
    usage: 'st_geomcollection(text[, srid])',
    description: 'A geometry of one or several points, lines or polygons, from well-known text.',
    example: shown("st_geomcollection('multipoint(1 2, 3 4)')", 'MULTIPOINT ((1 2), (3 4))'),
    takes: fromText,
    compute:
      ({ readWkt, singleIfOne }) =>
      (text: string, srid?: number) =>
        singleIfOne(readWkt(text, srid)),
  }),
  spatial({
    usage: 'st_geomfromgeojson(text)',
    description: 'A geometry from GeoJSON. Its spatial reference is 4326, unless a crs names another.',
    example: shown(`st_geomfromgeojson('{"type":"Point","coordinates":[1,2]}')`, 'POINT (1 2)'),
    takes: [implicit(STRING)],
    compute: ({ readGeoJson }) => readGeoJson,
  }),
  spatial({
    usage: 'st_geomfromjson(text)',
    description: "A geometry from Esri's JSON.",
    example: shown(`st_geomfromjson('{"x":1,"y":2}')`, 'POINT (1 2)'),
    takes: [implicit(STRING)],
    compute: ({ readEsriJson }) => readEsriJson,
  }),
  spatial({
    usage: 'st_geomfromshape(bytes[, srid])',
    description: "A geometry from Esri's shape format.",
    example: shown(`st_geomfromshape(st_asshape(${POINT}))`, 'POINT (1 2)'),
    takes: fromBytes,
    compute: ({ readShape }) => readShape,
  }),
  spatial({
    usage: 'st_geomfromwkb(bytes[, srid])',
    description: 'A geometry from well-known binary.',
    example: shown(`st_geomfromwkb(st_asbinary(${POINT}))`, 'POINT (1 2)'),
    takes: fromBytes,
    compute: ({ readWkb }) => readWkb,
  }),
  wkbReader('point', 'Point', '(1 2)'),
  wkbReader('line', 'LineString', '(0 0, 3 4)'),
  wkbReader('poly', 'Polygon', '((0 0, 4 0, 0 4, 0 0))'),
  wkbReader('mpoint', 'MultiPoint', '((1 2), (3 4))'),
  wkbReader('mline', 'MultiLineString', '((0 0, 3 4))'),
  wkbReader('mpoly', 'MultiPolygon', '(((0 0, 4 0, 0 4, 0 0)))'),
  spatial({
    usage: 'st_astext(geometry)',
    description: 'The geometry as well-known text.',
    example: shown(POINT, 'POINT (1 2)'),
    returns: STRING,
    compute: ({ writeWkt }) => writeWkt,
  }),
  spatial({
    usage: 'st_asgeojson(geometry)',
    description: 'The geometry as GeoJSON.',
    example: [`st_asgeojson(${POINT})`, '{"type":"Point","coordinates":[1,2],"crs":null}'],
    returns: STRING,
    compute: ({ writeGeoJson }) => writeGeoJson,
  }),
  spatial({
    usage: 'st_asjson(geometry)',
    description: "The geometry as Esri's JSON.",
    example: [`st_asjson(${POINT})`, '{"x":1,"y":2}'],
    returns: STRING,
    compute: ({ writeEsriJson }) => writeEsriJson,
  }),
  spatial({
    usage: 'st_asbinary(geometry)',
    description: 'The geometry as well-known binary.',
    example: [`hex(st_asbinary(${POINT}))`, '0101000000000000000000F03F0000000000000040'],
    compute: ({ writeWkb }) => writeWkb,
  }),
  spatial({
    usage: 'st_asshape(geometry)',
    description: "The geometry in Esri's shape format.",
    example: [`hex(st_asshape(${POINT}))`, '01000000000000000000F03F0000000000000040'],
    compute: ({ writeShape }) => writeShape,
  }),
  spatial({
    usage: 'st_setsrid(geometry, srid)',
    description: 'The geometry with another spatial reference. Its coordinates stay as they are.',
    example: [`st_srid(st_setsrid(${POINT}, 4326))`, '4326'],
    takes: [geometry, implicit(INT)],
    compute: () => (given: Geometry, srid: number) => ({ ...given, srid }),
  }),
];
