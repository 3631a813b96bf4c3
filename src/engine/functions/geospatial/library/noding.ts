// JSTS rounds the point where two edges cross. If one of them lies along another edge, the two then part by a hair,
// and JSTS misses that they overlap. So edges are cut beforehand: first at each corner that lies on them, which makes
// overlapping edges equal, and then at each crossing, which equal edges round alike.
// Beside (1 0, 2 0), the line (0 0, 3 0) becomes (0 0, 1 0, 2 0, 3 0).
import RobustLineIntersector from 'jsts/org/locationtech/jts/algorithm/RobustLineIntersector.js';
import type Coordinate from 'jsts/org/locationtech/jts/geom/Coordinate.js';
import Envelope from 'jsts/org/locationtech/jts/geom/Envelope.js';
import STRtree from 'jsts/org/locationtech/jts/index/strtree/STRtree.js';
import { dimensionOf, type Geometry, isSamePlace, type Path, pathsOf, type Position } from './geometry.ts';
import { coordinateOf, type JtsGeometry, toJts } from './jts.ts';

type Edge = readonly [from: Coordinate, to: Coordinate];
type Meeting = 'corners' | 'crossings';

const intersector = new RobustLineIntersector();

/** The edge that leads to a position. That of the first has no length, so that a lone point counts too. */
function edgeTo(path: Path, index: number): Edge {
  return [coordinateOf(path[Math.max(index - 1, 0)]!), coordinateOf(path[index]!)];
}

/** Where other edges meet this one, in their order along it, without its own ends. */
function cutsOf(edge: Edge, edges: STRtree, meeting: Meeting): Position[] {
  const cuts: Coordinate[] = [];
  for (const other of edges.query(new Envelope(...edge)).toArray() as Edge[]) {
    intersector.computeIntersection(...edge, ...other);
    if (intersector.isProper() !== (meeting === 'crossings')) continue;
    for (let i = 0; i < intersector.getIntersectionNum(); i++)
      cuts.push(intersector.getIntersection(i).copy());
  }
  return cuts
    .filter((cut) => !edge.some((end) => end.equals2D(cut)))
    .sort((a, b) => a.distance(edge[0]) - b.distance(edge[0]))
    .map(({ x, y }): Position => [x, y])
    .filter((cut, i, sorted) => i === 0 || !isSamePlace(sorted[i - 1]!, cut));
}

function cutAt(meeting: Meeting, geometries: readonly Geometry[]): Geometry[] {
  const edges = new STRtree();
  for (const edge of geometries.flatMap(pathsOf).flatMap((path) => path.map((_, i) => edgeTo(path, i))))
    edges.insert(new Envelope(...edge), edge);
  const cut = (path: Path): Path => path.flatMap((to, i) => [...cutsOf(edgeTo(path, i), edges, meeting), to]);
  return geometries.map((each) => ({ ...each, members: each.members.map((paths) => paths.map(cut)) }));
}

/** Without a line among them they stay as they are, since the edges of a valid polygon do not cross each other. */
export function noded(geometries: readonly Geometry[]): readonly Geometry[] {
  const hasLine = geometries.some((each) => dimensionOf(each) === 1);
  return hasLine ? cutAt('crossings', cutAt('corners', geometries)) : geometries;
}

export function nodedPair(a: Geometry, b: Geometry): [JtsGeometry, JtsGeometry] {
  const [first, second] = noded([a, b]);
  return [toJts(first!), toJts(second!)];
}
