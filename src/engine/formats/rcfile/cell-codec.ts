import type { ByteRanges } from '../../columns/byte-ranges.ts';
import type { Vector } from '../../columns/vector.ts';
import type { HiveType } from '../../types/type.ts';

/** A columnar SerDe, which keeps each cell as its own string of bytes. No range is NULL: the bytes say that. */
export interface CellCodec {
  /** Whether cells make sense only as the type that they were written as. */
  readonly typed: boolean;
  decode(type: HiveType, cells: ByteRanges, properties: ReadonlyMap<string, string>): Vector;
  encode(type: HiveType, vector: Vector, properties: ReadonlyMap<string, string>): ByteRanges;
}
