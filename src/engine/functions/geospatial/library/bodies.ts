// Turns operations on geometries into the bodies of functions, which take and give BINARY.
import { Damage } from '../../../formats/binary/damage.ts';
import { executionError, HiveError } from '../../../types/error.ts';
import { memoized } from '../../../types/memoized.ts';
import type { Value } from '../../../types/value.ts';
import type { Body } from '../../definition.ts';
import type { Geometry } from './geometry.ts';
import { decodeGeometry, encodeGeometry } from './shape.ts';
import type { Relation } from './topology.ts';
import { readWkt } from './wkt.ts';

export type Operation = (...args: never[]) => Value | Geometry;
type Source = Uint8Array | string | null;

/** Longer values are decoded once, since a join brings each again with every row of the other side. */
const MOST_BYTES_OF_POINT = 41;
const decoded = new WeakMap<Uint8Array, Geometry>();
const parsed = memoized((text) => readWkt(text));

/** The last result is often the next call's argument, as in `st_contains(shape, st_point(x, y))`. */
let lastResult: { readonly bytes: Uint8Array; readonly geometry: Geometry } | undefined;

function decodeOnce(bytes: Uint8Array): Geometry {
  if (bytes === lastResult?.bytes) return lastResult.geometry;
  if (bytes.length <= MOST_BYTES_OF_POINT) return decodeGeometry(bytes);
  if (!decoded.has(bytes)) decoded.set(bytes, decodeGeometry(bytes));
  return decoded.get(bytes)!;
}

/** An argument that should be a geometry. No bytes at all count as NULL; anything else fails the statement. */
export function readGeometry(source: Source): Geometry | null {
  if (!source?.length) return null;
  try {
    return typeof source === 'string' ? parsed(source) : decodeOnce(source);
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    throw executionError(`Invalid geometry: ${error.message}`, {
      explanation:
        typeof source === 'string'
          ? `'${source.slice(0, 80)}' is not well-known text, such as 'POINT (1 2)'.`
          : 'The BINARY does not come from an st_ function. For well-known binary, use st_geomfromwkb first.',
    });
  }
}

function isGeometry(result: Value | Geometry): result is Geometry {
  return typeof result === 'object' && result !== null && 'members' in result;
}

/** As in Hive, input from which no geometry can be made gives NULL. */
function valueOf(compute: () => Value | Geometry): Value {
  try {
    const result = compute();
    if (!isGeometry(result)) return result;
    lastResult = { bytes: encodeGeometry(result), geometry: result };
    return lastResult.bytes;
  } catch (error) {
    if (error instanceof Damage) return null;
    if (error instanceof HiveError || (error as Error).name !== 'TopologyException') throw error;
    throw executionError(`Invalid geometry: ${(error as Error).message}`, {
      explanation: 'A polygon may cross itself. WHERE st_issimple(...) leaves such rows out.',
    });
  }
}

/** As in Hive, geometries of different spatial references give NULL. */
function areComparable(geometries: readonly (Geometry | null)[]): geometries is readonly Geometry[] {
  return geometries.every((each) => each !== null && each.srid === geometries[0]!.srid);
}

/** `areGeometries` says of each argument whether it is one. */
export function bodyOf(operation: Operation, areGeometries: readonly boolean[]): Body {
  return (...values: Value[]) => {
    const args = values.map((value, i) => (areGeometries[i] ? readGeometry(value as Source) : value));
    const geometries = args.filter((_, i) => areGeometries[i]) as (Geometry | null)[];
    return areComparable(geometries) ? valueOf(() => operation(...(args as never[]))) : null;
  };
}

/** Hive's relations are false for NULL, and take no notice of spatial references. */
export function relationBody(holds: Relation): Body {
  return (first: Source, second: Source) => {
    const [a, b] = [readGeometry(first), readGeometry(second)];
    return a !== null && b !== null && valueOf(() => holds(a, b));
  };
}

export function combineGroup(
  combine: (geometries: readonly Geometry[]) => Geometry | null,
  values: readonly Uint8Array[],
): Value {
  const geometries = values.map(readGeometry).filter((each) => each !== null);
  return geometries.length > 0 && areComparable(geometries) ? valueOf(() => combine(geometries)) : null;
}
