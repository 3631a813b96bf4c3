import type { Batch } from '../../columns/batch.ts';
import { withoutFreeCasts } from '../../compiler/emit/cast.ts';
import { compileProjection } from '../../compiler/evaluate.ts';
import { columnFor } from '../../plan/columns.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import { columnsOf, type Join, type Values } from '../../plan/plan.ts';
import type { Side } from '../join/join.ts';
import { HashParts } from './hash-parts.ts';
import { placeholder, RowNumbers } from './parts.ts';
import type { Holdings } from './space.ts';

export const JOIN_PURPOSE = 'join its rows';

/** One side of a join as it is spilled: its columns, its computed keys, and each row's number. */
export class JoinSide {
  readonly plan: Values;
  readonly keys: readonly Expression[];
  readonly numbers = new RowNumbers();
  readonly #withKeys: (batch: Batch) => Batch;

  constructor(join: Join, side: Side) {
    const own = columnsOf(join[side]);
    const computed = new Map<Column, Expression>();
    this.keys = join.keys.map(({ [side]: key }) => {
      if (withoutFreeCasts(key).kind === 'column') return key;
      const column = columnFor(key);
      computed.set(column, key);
      return column;
    });
    this.#withKeys = compileProjection([...own, ...computed.values()], own);
    this.plan = placeholder([...own, ...computed.keys(), this.numbers.column]);
  }

  /** Gives the side's next rows the columns that they are spilled with. */
  prepare(batch: Batch): Batch {
    return this.numbers.addTo(this.#withKeys(batch));
  }

  /** Without keys there is only one part. */
  newParts(seed: number, holdings: Holdings): HashParts {
    return new HashParts(
      { columns: this.plan.columns, keys: this.keys, seed, purpose: JOIN_PURPOSE },
      holdings,
    );
  }
}
