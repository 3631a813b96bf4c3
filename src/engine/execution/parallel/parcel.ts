// What crosses between threads. Arrays in shared memory go as they are; others are cloned.
import { Batch } from '../../columns/batch.ts';
import { estimateValuesBytes } from '../../columns/size.ts';
import { mapArrays } from '../../columns/shared-memory.ts';
import {
  type Codes,
  type Dictionary,
  dictionaryVector,
  distinctDictionaries,
  type Vector,
} from '../../columns/vector.ts';

export interface Parcel<Data = unknown> {
  /** Whatever `postMessage` can clone. */
  readonly data: Data;
  readonly batches?: readonly Batch[];
  readonly bytes?: readonly Uint8Array[];
}

/** The entries of a dictionary that the receiver lacks. */
interface DictionaryUpdate {
  readonly id: number;
  readonly entries: Dictionary;
  readonly isDistinct: boolean;
}

type PackedVector =
  | Exclude<Vector, { kind: 'dictionary' }>
  /** `isReturned`: the id is the receiver's, who sent that dictionary in the first place. */
  | { readonly kind: 'codes'; readonly codes: Codes; readonly id: number; readonly isReturned: boolean };

export interface PackedParcel {
  readonly data: unknown;
  readonly batches: readonly { readonly length: number; readonly vectors: readonly PackedVector[] }[];
  readonly bytes: readonly Uint8Array[];
  /** The receiver drops its copies of dictionaries before it reads `updates`. */
  readonly forgets: boolean;
  readonly updates: readonly DictionaryUpdate[];
}

/** The dictionaries of a request, by their sender's ids. The reply names them instead of sending them back. */
export type Loans = Map<number, Dictionary>;

/** Past this, a thread drops the copies of dictionaries that it keeps for another. */
const MOST_DICTIONARY_BYTES = 32 << 20;

const ids = new WeakMap<Dictionary, number>();
let lastId = 0;

function idOf(dictionary: Dictionary): number {
  if (!ids.has(dictionary)) ids.set(dictionary, ++lastId);
  return ids.get(dictionary)!;
}

/** Cloning an array clones its whole buffer, so one that leaves much of that unused is copied first. */
export function compact<T extends Codes | Float64Array>(array: T): T {
  const { buffer, byteLength } = array;
  if (!(buffer instanceof ArrayBuffer) || byteLength >= 0.9 * buffer.byteLength) return array;
  // A Buffer of Node's has a `slice` that does not copy.
  return (array instanceof Uint8Array ? new Uint8Array(array) : array.slice()) as T;
}

/**
 * Packs and unpacks the parcels of one end of a line. Each end keeps a copy of the other's dictionaries, so an entry
 * crosses once, and work that was done for it is remembered. So every parcel must be unpacked, in order.
 */
export class ParcelCodec {
  /** By id, how many entries the other end has. */
  readonly #sent = new Map<number, number>();
  #sentBytes = 0;
  readonly #copies = new Map<number, (string | null)[]>();

  pack(
    { data, batches = [], bytes = [] }: Parcel,
    { lent, borrowed }: { lent?: Loans; borrowed?: Loans },
  ): PackedParcel {
    const returned = new Map(Array.from(borrowed ?? [], ([id, dictionary]) => [dictionary, id]));
    const used = new Set<Dictionary>();
    const packVector = (whole: Vector): PackedVector => {
      const vector = mapArrays(whole, compact);
      if (vector.kind !== 'dictionary') return vector;
      const { codes, dictionary } = vector;
      const isReturned = returned.has(dictionary);
      if (!isReturned) used.add(dictionary);
      return { kind: 'codes', codes, id: returned.get(dictionary) ?? idOf(dictionary), isReturned };
    };
    const contents = {
      data,
      batches: batches.map((batch) => ({ length: batch.length, vectors: batch.columns().map(packVector) })),
      bytes: bytes.map(compact),
    };
    for (const dictionary of used) lent?.set(idOf(dictionary), dictionary);
    return { ...contents, ...this.#updatesFor([...used]) };
  }

  unpack(
    { data, batches, bytes, forgets, updates }: PackedParcel,
    { lent, borrowed }: { lent?: Loans; borrowed?: Loans },
  ): Required<Parcel> {
    if (forgets) this.#copies.clear();
    for (const { id, entries, isDistinct } of updates) {
      const copy = this.#copies.get(id) ?? [];
      this.#copies.set(id, copy);
      if (isDistinct) distinctDictionaries.add(copy);
      else distinctDictionaries.delete(copy);
      for (const entry of entries) copy.push(entry);
      borrowed?.set(id, copy);
    }
    const unpackVector = (vector: PackedVector): Vector =>
      vector.kind === 'codes'
        ? dictionaryVector(vector.codes, (vector.isReturned ? lent! : this.#copies).get(vector.id)!)
        : vector;
    return {
      data,
      bytes,
      batches: batches.map(({ length, vectors }) => new Batch(length, vectors.map(unpackVector))),
    };
  }

  /** How many entries of dictionaries would have to cross with a parcel. */
  unsentEntries({ batches = [] }: Parcel): number {
    const vectors = batches.flatMap((batch) => batch.columns());
    const dictionaries = new Set(
      vectors.flatMap((vector) => (vector.kind === 'dictionary' ? [vector.dictionary] : [])),
    );
    return [...dictionaries].reduce((sum, each) => sum + each.length - (this.#sent.get(idOf(each)) ?? 0), 0);
  }

  #updatesFor(dictionaries: readonly Dictionary[]): Pick<PackedParcel, 'forgets' | 'updates'> {
    // Only a new dictionary makes room, or those that alone pass the limit would cross again and again.
    const forgets =
      this.#sentBytes > MOST_DICTIONARY_BYTES && dictionaries.some((each) => !this.#sent.has(idOf(each)));
    if (forgets) {
      this.#sent.clear();
      this.#sentBytes = 0;
    }
    const updates = dictionaries.map((dictionary) => {
      const id = idOf(dictionary);
      const entries = dictionary.slice(this.#sent.get(id));
      this.#sent.set(id, dictionary.length);
      this.#sentBytes += estimateValuesBytes(entries);
      return { id, entries, isDistinct: distinctDictionaries.has(dictionary) };
    });
    return { forgets, updates };
  }
}
