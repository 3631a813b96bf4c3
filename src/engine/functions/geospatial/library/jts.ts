// Converts to and from the geometries of JSTS, the port of the Java Topology Suite. It knows only x and y.
import RayCrossingCounter from 'jsts/org/locationtech/jts/algorithm/RayCrossingCounter.js';
import Coordinate from 'jsts/org/locationtech/jts/geom/Coordinate.js';
import GeometryFactory from 'jsts/org/locationtech/jts/geom/GeometryFactory.js';
import { dimensionOf, type Geometry, type Member, type Path, type Position } from './geometry.ts';

/** What Skep uses of a JSTS geometry. The package's own types say `any`. */
export interface JtsGeometry {
  getDimension(): number;
  getGeometryType(): string;
  getNumGeometries(): number;
  getGeometryN(index: number): JtsGeometry;
  getCoordinates(): { x: number; y: number }[];
  getExteriorRing(): JtsGeometry;
  getNumInteriorRing(): number;
  getInteriorRingN(index: number): JtsGeometry;
  getEnvelopeInternal(): { intersects(other: unknown): boolean };
  isEmpty(): boolean;
}

/** JSTS's code for a place outside a geometry. */
export const EXTERIOR = 2;
const FEWEST_IN_RING = 4;
const factory = new GeometryFactory();
const converted = new WeakMap<Geometry, JtsGeometry>();

export function coordinateOf([x, y]: Position): Coordinate {
  return new Coordinate(x, y);
}

function ringOf(path: Path): unknown {
  const corners = path.map(coordinateOf);
  while (corners.length < FEWEST_IN_RING) corners.push(corners[0]!);
  return factory.createLinearRing(corners);
}

function memberToJts([first, ...holes]: Member, dimension: number): JtsGeometry {
  if (dimension === 0) return factory.createPoint(coordinateOf(first![0]!));
  if (dimension === 1) return factory.createLineString(first!.map(coordinateOf));
  return factory.createPolygon(ringOf(first!), holes.map(ringOf));
}

function convert(geometry: Geometry): JtsGeometry {
  const dimension = dimensionOf(geometry);
  const members = geometry.members.map((member) => memberToJts(member, dimension));
  if (members.length === 1) return members[0]!;
  const create = (['createMultiPoint', 'createMultiLineString', 'createMultiPolygon'] as const)[dimension]!;
  return factory[create](members);
}

/** A line or polygon is converted once, since a join asks for it again with every row of the other side. */
export function toJts(geometry: Geometry): JtsGeometry {
  if (geometry.kind === 'Point') return convert(geometry);
  if (!converted.has(geometry)) converted.set(geometry, convert(geometry));
  return converted.get(geometry)!;
}

export function jtsCollection(geometries: readonly Geometry[]): JtsGeometry {
  return factory.createGeometryCollection(geometries.map(toJts)) as unknown as JtsGeometry;
}

/** The points, lines and polygons in a result, without the empty ones. */
export function elementsOf(result: JtsGeometry): JtsGeometry[] {
  if (result.isEmpty()) return [];
  if (!/^Multi|Collection$/.test(result.getGeometryType())) return [result];
  return Array.from({ length: result.getNumGeometries() }, (_, i) =>
    elementsOf(result.getGeometryN(i)),
  ).flat();
}

export function memberFromJts(element: JtsGeometry): Member {
  const pathOf = (line: JtsGeometry): Path => line.getCoordinates().map(({ x, y }) => [x, y]);
  if (element.getDimension() < 2) return [pathOf(element)];
  const holes = Array.from({ length: element.getNumInteriorRing() }, (_, i) => element.getInteriorRingN(i));
  return [element.getExteriorRing(), ...holes].map(pathOf);
}

/** Whether no corner of `inner` lies outside the ring. */
export function ringCovers(ring: Path, inner: Path): boolean {
  const corners = ring.map(coordinateOf);
  return inner.every(
    (each) => RayCrossingCounter.locatePointInRing(coordinateOf(each), corners) !== EXTERIOR,
  );
}
