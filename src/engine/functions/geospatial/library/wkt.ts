// Well-known text as Hive's geometry library reads and writes it: with Z and M, and with rings that need not be closed.
import { ensure } from '../../../formats/binary/damage.ts';
import {
  dimensionOf,
  type Geometry,
  isMulti,
  KINDS,
  makeGeometry,
  type Member,
  type Path,
  type Position,
} from './geometry.ts';

const TOKEN = /[-+]?(?:\d+\.?\d*|\.\d+)(?:E[-+]?\d+)?(?![\d.])|[A-Z]+|\S/g;
const NUMBER = /^(?:[-+.]*\d|NAN$)/;

/** As Java's `%.17g` writes it, but without the zeros at the end of a plain number. */
export function printCoordinate(value: number): string {
  if (Object.is(value, -0)) return '-0';
  const size = Math.abs(value);
  if (size === 0 || !Number.isFinite(size) || (size >= 1e-4 && size < 1e17))
    return String(value).toUpperCase();
  const [, whole, fraction = '', sign, exponent] = /^(-?\d)(?:\.(\d+))?e(.)(\d+)$/.exec(
    value.toExponential(),
  )!;
  return `${whole}.${fraction.padEnd(16, '0')}e${sign}${exponent!.padStart(2, '0')}`;
}

export function readWkt(text: string, srid = 0): Geometry {
  const tokens = text.toUpperCase().match(TOKEN) ?? [];
  let at = 1;
  const accept = (token: string): boolean => tokens[at] === token && ++at > 0;

  function list<T>(item: () => T): T[] {
    if (accept('EMPTY')) return [];
    ensure(accept('('), 'a ( is missing');
    const items = [item()];
    while (accept(',')) items.push(item());
    ensure(accept(')'), 'a ) is missing');
    return items;
  }

  function position(): Position {
    const coordinates: number[] = [];
    while (NUMBER.test(tokens[at] ?? '')) coordinates.push(Number(tokens[at++]));
    return coordinates as unknown as Position;
  }

  const kind = KINDS.find((each) => each.toUpperCase() === tokens[0]);
  ensure(kind, 'it does not begin with a kind of geometry that Hive has, such as POINT');
  const hasBoth = accept('ZM');
  const axes = { hasZ: hasBoth || accept('Z'), hasM: hasBoth || accept('M') };
  const path = (): Path => list(position);
  const member = (): Member => {
    // The points of a MULTIPOINT may lack their parentheses.
    if (kind === 'MultiPoint' && NUMBER.test(tokens[at] ?? '')) return [[position()]];
    return dimensionOf({ kind }) === 2 ? list(path) : [path()];
  };
  const members = isMulti({ kind }) ? list(member) : [member()];
  ensure(at === tokens.length, 'more text follows it');
  return makeGeometry(kind, members, axes, srid);
}

export function writeWkt(geometry: Geometry): string {
  const { kind, hasZ, hasM, members } = geometry;
  const list = <T>(items: readonly T[], write: (item: T) => string): string =>
    `(${items.map(write).join(', ')})`;
  const path = (positions: Path): string => list(positions, (each) => each.map(printCoordinate).join(' '));
  const member = (paths: Member): string =>
    dimensionOf(geometry) === 2 ? list(paths, path) : path(paths[0]!);
  const heading = `${kind.toUpperCase()} ${hasZ ? 'Z' : ''}${hasM ? 'M' : ''}`.trimEnd();
  if (members.length === 0) return `${heading} EMPTY`;
  return `${heading} ${isMulti(geometry) ? list(members, member) : member(members[0]!)}`;
}
