import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Damage } from '../../formats/binary/damage.ts';
import { HiveError } from '../../types/error.ts';
import * as spatial from './library/index.ts';

const DEGENERATE = [
  'point empty',
  'point (0 0)',
  'multipoint empty',
  'multipoint (1 1, 1 1)',
  'linestring empty',
  'linestring (0 0)',
  'linestring (0 0, 2 2, 0 0)',
  'multilinestring (empty, (1 1, 1 1), (0 0, 2 0))',
  'polygon empty',
  'polygon ((1 1))',
  'polygon ((0 0, 2 2))',
  'polygon ((0 0, 2 2, 2 0, 0 2))',
  'polygon ((0 0, 2 0, 0 2), (5 5, 6 5, 5 6))',
  'multipolygon (((0 0, 2 0, 0 2)), ((0 0, 3 0, 1 1)))',
  'polygon zm ((0 0 1 2, 2 0 1 nan, 0 2 3 4))',
  'polygon ((0 0, 1e37 0, 0 1e37))',
  'linestring (-9e37 -9e37, 9e37 9e37, 9e37 0)',
].map((text) => spatial.readWkt(text));

const { bodyOf, encodeGeometry } = spatial;
const OF_ONE = ['boundary', 'centroid', 'envelope', 'isRing', 'isSimple', 'writeEsriJson', 'writeGeoJson'];
const OF_TWO = ['contains', 'crosses', 'equals', 'intersects', 'overlaps', 'touches', 'distance'];
const OVERLAYS = ['convexHull', 'difference', 'intersection', 'symmetricDifference', 'union'];
const OPERATIONS = [
  ...Object.entries(spatial).filter(([name]) => [...OF_ONE, ...OF_TWO, ...OVERLAYS].includes(name)),
  ['relate', (a, b) => spatial.relate(a, b, 'T********')],
  ['growing', (a) => spatial.buffer(a, 1)],
  ['shrinking', (a) => spatial.buffer(a, -1)],
];

function failureOf(attempt) {
  try {
    attempt();
    return undefined;
  } catch (error) {
    return error;
  }
}

test.each(OPERATIONS)('%s answers or explains for degenerate geometries', (_name, operation) => {
  const body = bodyOf(operation, [true, true]);
  const faults = DEGENERATE.flatMap((a) =>
    DEGENERATE.flatMap((b) => {
      const error = failureOf(() => body(encodeGeometry(a), encodeGeometry(b)));
      return !error || error instanceof HiveError
        ? []
        : { a: spatial.writeWkt(a), b: spatial.writeWkt(b), error };
    }),
  );
  expect(faults).toEqual([]);
});

const FORMATS = [
  ["Hive's BINARY", encodeGeometry, spatial.decodeGeometry],
  ['well-known binary', spatial.writeWkb, spatial.readWkb],
];

test.each(FORMATS)('%s reads back as it was written', (_name, write, read) => {
  for (const geometry of DEGENERATE) expect(read(write(geometry))).toEqual(geometry);
});

test.each(FORMATS)('%s with a changed byte is read or refused', (_name, write, read) => {
  const changes = fc.tuple(fc.constantFrom(...DEGENERATE), fc.nat(), fc.nat(255));
  fc.assert(
    fc.property(changes, ([geometry, at, byte]) => {
      const bytes = write(geometry);
      bytes[at % bytes.length] = byte;
      const error = failureOf(() => read(bytes));
      if (error) expect(error).toBeInstanceOf(Damage);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
