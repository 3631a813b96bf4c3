import { Batch } from '../../columns/batch.ts';
import { decodeTexts } from '../../columns/byte-ranges.ts';
import { estimateBytes } from '../../columns/size.ts';
import { dictionaryVector, type Vector } from '../../columns/vector.ts';

/** Text becomes a dictionary once each of its rows has been put out about this often. */
const LEAST_USES = 3;
/** The memory budget does not count that dictionary. */
const MOST_DICTIONARY_BYTES = 4 << 20;

function asDictionary(vector: Vector): Vector {
  if (vector.kind !== 'utf8' || estimateBytes(vector) > MOST_DICTIONARY_BYTES) return vector;
  const codes = new Int32Array(vector.length).map((_, row) => row + 1);
  return dictionaryVector(codes, [null, ...decodeTexts(vector)]);
}

/**
 * The rows that a join holds. A product's name is unique among the products, but repeats among their sales; as a
 * dictionary, it is grouped, sorted and passed to functions once for each product.
 */
export class HeldRows {
  #batch: Batch;
  #usesLeft: number;

  constructor(batch: Batch) {
    this.#batch = batch;
    this.#usesLeft = LEAST_USES * batch.length;
  }

  /** The rows, for a caller that is about to pick so many. */
  forPicking(count: number): Batch {
    const wasRare = this.#usesLeft >= 0;
    this.#usesLeft -= count;
    if (wasRare && this.#usesLeft < 0)
      this.#batch = new Batch(this.#batch.length, this.#batch.columns().map(asDictionary));
    return this.#batch;
  }
}
