// The engine's side of a pipeline. A worker's is in `pipeline-job.ts`.
import { Batch } from '../../columns/batch.ts';
import { unsharedBytes } from '../../columns/shared-memory.ts';
import type { Plan } from '../../plan/plan.ts';
import { signs } from '../../types/signs.ts';
import type { Mergeable } from '../aggregate/mergeable.ts';
import { isOrderSensitive, type Partial, PartialMerger, type Stretch } from '../aggregate/partial.ts';
import type { Batches, ExecutionContext } from '../context.ts';
import { addSample, wantsSamples } from '../profile.ts';
import { batchBytes } from '../run.ts';
import { Bypass } from './bypass.ts';
import { dealMorsels } from './deal-morsels.ts';
import type { Job } from './job.ts';
import type { Parcel } from './parcel.ts';
import type { MorselOrder, MorselReport, PipelineSetup } from './pipeline-messages.ts';
import { hasWork, pipelineAt, type PipelineShape } from './pipeline-shape.ts';
import { packPlan } from './portable-plan.ts';

/** Consecutive batches of a scan. Where a morsel ends depends only on the table. */
interface Morsel extends Stretch {
  readonly batches: readonly Batch[];
}

/** A morsel ends with the batch that brings it to so many rows. The limit on batches is for long rows. */
const MORSEL_ROWS = 100_000;
/** Far into a table morsels grow, since each costs a message: to this share of the rows before, and by at most so much. */
const GROWTH_SHARE = 1 / 12;
const MOST_GROWTH = 2.5;
const MOST_BATCHES = 8;
/** Each worker builds its own table for a join, which pays only if the held side is small. */
const MOST_HELD_BYTES = 128 << 20;
const LEAST_STREAMED_PER_HELD = 3;
/** What a join's table takes for a row beside the row itself, which it holds twice while it is built. */
const TABLE_BYTES_PER_ROW = 32;

async function* morselsOf(scan: Batches, size: number, batchSize: number): AsyncGenerator<Morsel> {
  let morsel = { batches: [] as Batch[], rows: 0, rowsBefore: 0 };
  for await (const whole of scan) {
    for (const batch of whole.split(Math.min(size, batchSize))) {
      morsel.batches.push(batch);
      morsel.rows += batch.length;
      const wanted = Math.max(size, Math.min(morsel.rowsBefore * GROWTH_SHARE, size * MOST_GROWTH));
      if (morsel.rows < wanted && morsel.batches.length < MOST_BATCHES) continue;
      yield morsel;
      morsel = { batches: [], rows: 0, rowsBefore: morsel.rowsBefore + morsel.rows };
    }
  }
  if (morsel.rows > 0) yield morsel;
}

/**
 * One run of a pipeline. Its operators run on the engine's thread as any others do, but its scan deals some morsels to
 * workers, which run the same operators. What comes of those enters at the top, or is merged into the aggregate.
 */
export class Pipeline {
  readonly #shape: PipelineShape;
  readonly #context: ExecutionContext;
  readonly #bypass = new Bypass<readonly Batch[]>();
  /** Whether workers may send rows back. */
  readonly #returnsRows: boolean;
  #merger?: PartialMerger;
  /** The rows of the held sides, with their feeds' numbers; undefined once they are not to be sent. */
  #held: { readonly batch: Batch; readonly feed: number }[] | undefined = [];
  #heldBytes = 0;
  #heldRows = 0;
  #packedPlan: unknown;
  #recruits = 0;
  #isWatched = false;

  private constructor(shape: PipelineShape, context: ExecutionContext) {
    this.#shape = shape;
    this.#context = context;
    this.#returnsRows = context.workers !== undefined && hasWork(shape);
  }

  /** With one worker only a sum of doubles needs a pipeline, so that it is added up as it is with several. */
  static at(plan: Plan, context: ExecutionContext): Pipeline | undefined {
    if (!context.workers && !(plan.kind === 'aggregate' && isOrderSensitive(plan))) return undefined;
    const shape = pipelineAt(plan);
    if (!shape || !(shape.aggregate || hasWork(shape)) || context.mayStopEarly?.(shape.scan))
      return undefined;
    const pipeline = new Pipeline(shape, context);
    // If notes need a stage's rows from the start, a shorter pipeline with that stage at its top may do.
    return (shape.aggregate && isOrderSensitive(shape.aggregate)) ||
      !pipeline.#needsRows(shape.aggregate !== undefined)
      ? pipeline
      : undefined;
  }

  has(plan: Plan): boolean {
    return this.#shape.stages.includes(plan);
  }

  mergeInto(plan: Plan, groups: Mergeable): void {
    if (plan === this.#shape.aggregate) this.#merger = new PartialMerger(plan, groups);
  }

  keepAllMorsels(): void {
    this.#held = undefined;
  }

  /** What one of the pipeline's operators puts out. */
  outputOf(plan: Plan, batches: Batches): Batches {
    const { stages, scan } = this.#shape;
    if (plan === scan) return this.#deal(batches);
    return plan === stages[0] && this.#returnsRows ? this.#splice(batches) : batches;
  }

  /** What an operator of the pipeline reads from one that is not. */
  async *heldSide(plan: Plan, batches: Batches): Batches {
    for await (const batch of batches) {
      this.#heldRows += batch.length;
      if (this.#held) this.#heldBytes += 2 * batchBytes(batch) + batch.length * TABLE_BYTES_PER_ROW;
      if (this.#heldBytes > Math.min(MOST_HELD_BYTES, (this.#context.workers?.memoryBudget ?? 0) / 8))
        this.#held = undefined;
      this.#held?.push({ batch, feed: 1 + this.#shape.held.indexOf(plan) });
      yield batch;
    }
  }

  async *#splice(batches: Batches): Batches {
    for await (const item of this.#bypass.around(batches)) yield* item instanceof Batch ? [item] : item;
  }

  async *#deal(scan: Batches): Batches {
    const { workers, batchSize, morselRows = MORSEL_ROWS } = this.#context;
    const morsels = morselsOf(scan, morselRows, batchSize);
    for await (const { morsel, outcome } of dealMorsels(morsels, this.#job(), this.#held && workers)) {
      const made = outcome && this.#accept(morsel, outcome as Required<Parcel<MorselReport>>);
      if (made?.partial) {
        this.#merger!.merge(made.partial, made.batches);
        await this.#context.checkpoint();
        continue;
      }
      const rejoin = this.#merger?.setAside(morsel);
      if (made) await this.#bypass.pass(made.batches);
      else yield* morsel.batches;
      rejoin?.();
    }
  }

  #job(): Job<Morsel> {
    const { scan, stages } = this.#shape;
    const { profile } = this.#context;
    let estimate = 0;
    const isAggregated = (morsel: Stretch): boolean => this.#merger?.accepts(morsel) ?? false;
    return {
      name: 'pipeline',
      opensSlowly: true,
      setup: () => this.#setup(),
      isWanted: () =>
        (this.#returnsRows || isAggregated({ rowsBefore: Infinity, rows: MOST_GROWTH * MORSEL_ROWS })) &&
        !this.#needsRows(false),
      weightOf: ({ rows }) => rows,
      remainingWeight: (done) => {
        // The estimate gets better as the table is decoded.
        if (done >= estimate) estimate = this.#context.estimateRows?.(scan) ?? 0;
        return estimate >= this.#heldRows * LEAST_STREAMED_PER_HELD ? estimate - done : 0;
      },
      mustStay: (morsel) => !this.#returnsRows && !isAggregated(morsel),
      bytesOf: ({ batches }) => batches.reduce((sum, batch) => sum + unsharedBytes(batch), 0),
      bytesPerWorker: () => this.#heldBytes,
      pack: (morsel): Parcel<MorselOrder> => ({
        data: {
          knownGroups: isAggregated(morsel) ? this.#merger!.known() : undefined,
          wantsSamples: stages.map((stage) => wantsSamples(profile.get(stage)!)),
        },
        batches: morsel.batches,
      }),
    };
  }

  #setup(): Parcel<PipelineSetup> {
    const { stages, scan, held, aggregate } = this.#shape;
    const { batchSize } = this.#context;
    const plan = (this.#packedPlan ??= packPlan(aggregate ?? stages[0]!, [scan, ...held]));
    const feeds = this.#held!.map(({ feed }) => feed);
    return {
      data: { plan, feeds, worker: this.#recruits++, batchSize },
      batches: this.#held!.map(({ batch }) => batch),
    };
  }

  /** Whether notes must look at rows that only pass by within a worker. From then on the engine's thread does all. */
  #needsRows(isAggregated: boolean, report?: MorselReport): boolean {
    const { stages, scan } = this.#shape;
    const { needsRows } = this.#context;
    this.#isWatched ||= stages.some((stage, at) => {
      // The engine's thread has the scan's rows, and those that come back.
      const isSeen = stage === scan || (at === 0 && !isAggregated && stage.kind !== 'join');
      return !isSeen && needsRows?.(stage, report?.stages[at]!.isWide ?? false);
    });
    return this.#isWatched;
  }

  /** Counts in what a worker has made of a morsel, and gives it. Undefined if the engine's thread must do it after all. */
  #accept(
    morsel: Morsel,
    { data: report, batches }: Required<Parcel<MorselReport>>,
  ): { partial?: Partial; batches: Batch[] } | undefined {
    const { stages, scan } = this.#shape;
    const { profile, watch } = this.#context;
    const { partial } = report;
    for (const sign of report.signs) signs[sign]++;
    if (this.#needsRows(partial !== undefined, report) || (partial && !this.#merger!.accepts(morsel)))
      return undefined;
    for (const batch of morsel.batches) watch?.(scan, batch);
    const output = [...batches];
    for (const [at, { rows, droppedEarly, samples }] of report.stages.entries()) {
      const firstRows = output.splice(0, samples);
      // Rows that come back are counted as they leave the top.
      if (at === 0 && !partial) continue;
      const own = profile.get(stages[at]!)!;
      addSample(own, firstRows, rows);
      own.droppedEarly += droppedEarly;
    }
    return { partial, batches: output };
  }
}
