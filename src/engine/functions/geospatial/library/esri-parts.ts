// Esri's shapes and JSON hold a flat list of paths. Outer rings run clockwise there, and only that tells them from holes.
import {
  type Axes,
  closedRing,
  dimensionOf,
  type Geometry,
  type Kind,
  makeGeometry,
  type Member,
  type Path,
  pathsOf,
  rangeOf,
  signedArea,
} from './geometry.ts';
import { ringCovers } from './jts.ts';

interface Outline {
  readonly rings: Path[];
  readonly area: number;
  readonly ranges: readonly (readonly [number, number])[];
}

function reversed(rings: readonly Path[]): Path[] {
  return rings.map((ring) => ring.toReversed());
}

/** The smallest outline around a hole. That need not be the one before it. */
function outlineAround(hole: Path, outlines: readonly Outline[]): Outline | undefined {
  const near = outlines.filter(({ ranges }) =>
    ranges.every(([least, greatest], axis) => least <= hole[0]![axis]! && hole[0]![axis]! <= greatest),
  );
  if (near.length <= 1) return near[0];
  return near.toSorted((a, b) => a.area - b.area).find(({ rings }) => ringCovers(rings[0]!, hole));
}

/** An anticlockwise ring that lies in no other is taken for an outer ring that was written the wrong way round. */
function polygonsOf(rings: readonly Path[]): Member[] {
  const outlineOf = (ring: Path): Outline => ({
    rings: [ring],
    area: Math.abs(signedArea(ring)),
    ranges: [rangeOf(ring, 0), rangeOf(ring, 1)],
  });
  const outlines = rings.filter((ring) => !(signedArea(ring) > 0)).map(outlineOf);
  for (const hole of rings.filter((ring) => signedArea(ring) > 0)) {
    const outline = outlineAround(hole, outlines);
    if (outline) outline.rings.push(hole);
    else outlines.push(outlineOf(hole));
  }
  return outlines.map((outline) => outline.rings);
}

export function fromEsriParts(kind: Kind, parts: readonly Path[], axes: Axes, srid: number): Geometry {
  const paths = parts.filter((path) => path.length > 0);
  if (dimensionOf({ kind }) === 2) {
    const rings = paths.map(closedRing);
    const polygons = kind === 'Polygon' ? [rings] : polygonsOf(rings);
    return makeGeometry(kind, polygons.map(reversed), axes, srid);
  }
  const pieces = dimensionOf({ kind }) === 0 ? paths.flat().map((position) => [position]) : paths;
  const members = pieces.map((path) => [path]);
  return makeGeometry(kind, members, axes, srid);
}

export function esriPartsOf(geometry: Geometry): Path[] {
  const paths = pathsOf(geometry);
  return dimensionOf(geometry) === 2 ? reversed(paths) : paths;
}
