import { concatenate } from '../../columns/concatenate.ts';
import { NO_ROW, take, takeOrNull } from '../../columns/take.ts';
import { numericVector, storageFor, type Vector, valueAt } from '../../columns/vector.ts';
import { compileExpression } from '../../compiler/evaluate.ts';
import type { BoundWindow, WindowPartition } from '../../functions/definition.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Frames } from './frames.ts';
import type { WindowInput } from './window-aggregate.ts';

const NO_FRAMES: Frames = { frameStart: new Int32Array(0), frameEnd: new Int32Array(0) };

/** The partition at hand. Peers are worked out only if the function reads them. */
class Cursor implements WindowPartition {
  start = 0;
  end = 0;
  from = 0;
  to = 0;
  readonly earlierPeerGroups = 0;
  readonly frameStart: Int32Array;
  readonly frameEnd: Int32Array;
  readonly #input: WindowInput;

  constructor(input: WindowInput, frames: Frames) {
    this.#input = input;
    this.frameStart = frames.frameStart;
    this.frameEnd = frames.frameEnd;
  }

  get peerStart(): Int32Array {
    return this.#input.partitions.peers.peerStart;
  }

  get peerEnd(): Int32Array {
    return this.#input.partitions.peers.peerEnd;
  }

  visitAll(visit: (partition: WindowPartition) => void): Promise<void> {
    return this.#input.partitions.each((start, end) => {
      this.start = this.from = start;
      this.end = this.to = end;
      visit(this);
    }, this.#input.run.context.checkpoint);
  }
}

/** The results of a ranking function. */
export function numberVector({ returns }: BoundWindow, numbers: Float64Array): Vector {
  return numericVector(storageFor(returns) === Int32Array ? new Int32Array(numbers) : numbers);
}

/** Runs a ranking function, or one that picks another row's value. */
export async function runWindowFunction(
  bound: BoundWindow,
  args: readonly Expression[],
  input: WindowInput,
  frames: Frames = NO_FRAMES,
): Promise<Vector> {
  const { batch, columns } = input;
  const cursor = new Cursor(input, frames);
  if ('number' in bound) {
    const numbers = new Float64Array(batch.length);
    await cursor.visitAll((partition) => bound.number(partition, numbers));
    return numberVector(bound, numbers);
  }
  const values = compileExpression(args[0]!, columns)(batch);
  const isNull = (row: number): boolean => valueAt(values, row) === null;
  const rows = new Int32Array(batch.length);
  await cursor.visitAll((partition) => bound.pick(partition, rows, isNull));
  const otherwise = bound.otherwise === undefined ? undefined : args[bound.otherwise];
  if (!otherwise) return takeOrNull(values, rows);
  for (let row = 0; row < rows.length; row++) if (rows[row] === NO_ROW) rows[row] = rows.length + row;
  return take(concatenate(bound.returns, [values, compileExpression(otherwise, columns)(batch)]), rows);
}
