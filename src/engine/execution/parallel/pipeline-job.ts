// A worker's side of a pipeline. The engine's is in `pipeline.ts`.
import { Batch } from '../../columns/batch.ts';
import { withLibraries } from '../../functions/libraries.ts';
import type { Plan } from '../../plan/plan.ts';
import { TemporaryMemory } from '../../storage/temporary-blocks.ts';
import { type Sign, signs } from '../../types/signs.ts';
import type { Partial } from '../aggregate/partial.ts';
import { PartialAggregate } from '../aggregate/partial-aggregate.ts';
import type { Batches, ExecutionContext } from '../context.ts';
import { execute } from '../execute.ts';
import { Memory } from '../memory.ts';
import { batchBytes } from '../run.ts';
import { Holdings, SpillSpace } from '../spill/space.ts';
import { Bypass } from './bypass.ts';
import type { Parcel } from './parcel.ts';
import type { MorselOrder, MorselReport, PipelineSetup, StageReport } from './pipeline-messages.ts';
import { streamedStages } from './pipeline-shape.ts';
import { feedNumberOf, unpackPlan } from './portable-plan.ts';
import type { JobContext, JobOpener } from './protocol.ts';

/** A morsel that gives more, as a cross join may, is left to the engine's thread, which streams its rows. */
const MOST_OUTPUT_BYTES = 32 << 20;

function unavailable(): never {
  throw new Error("Only the engine's thread can do that");
}

/** The operators of a pipeline, kept running from morsel to morsel with their kernels, memos and join tables. */
class RunningPipeline {
  readonly #stages: readonly Plan[];
  readonly #profile: ExecutionContext['profile'] = new Map();
  readonly #output: AsyncGenerator<Batch | 'hungry'>;
  readonly #aggregate?: PartialAggregate;
  readonly #signsBefore = { ...signs };
  readonly #wide = new Set<Plan>();
  #morsel: readonly Batch[] = [];

  constructor(
    plan: Plan,
    { data, batches }: Required<Parcel<PipelineSetup>>,
    { clock, checkpoint }: JobContext,
  ) {
    const aggregate = plan.kind === 'aggregate' ? plan : undefined;
    const top = aggregate?.input ?? plan;
    const bypass = new Bypass<'hungry'>();
    const morsels = this.#morsels(bypass);
    async function* held(number: number): Batches {
      yield* batches.filter((_, at) => data.feeds[at] === number);
    }
    // The engine's thread counts what a worker holds, and sends no more than fits.
    const memory = new Memory(Infinity);
    this.#stages = streamedStages(top);
    this.#aggregate = aggregate && new PartialAggregate(aggregate, data.worker, { clock, checkpoint });
    this.#output = bypass.around(
      execute(top, {
        batchSize: data.batchSize,
        holdings: new Holdings(
          new SpillSpace({ memory, blocks: new TemporaryMemory(), batchSize: data.batchSize, checkpoint }),
        ),
        reducers: 1,
        clock,
        checkpoint,
        profile: this.#profile,
        scan: (scan) => (feedNumberOf(scan) === 0 ? morsels : held(feedNumberOf(scan))),
        transform: unavailable,
        startReducer: unavailable,
        watch: (stage, batch) => {
          for (let at = 0; at < batch.width; at++) if (batch.formOf(at) === 'int64') this.#wide.add(stage);
        },
      }),
    );
  }

  /** Builds the tables of the joins. */
  async prime(): Promise<void> {
    for await (const _ of this.#batchesOf([]));
  }

  async run({ data: order, batches }: Required<Parcel<MorselOrder>>): Promise<Parcel<MorselReport>> {
    const output: Batch[] = [];
    let partial: Partial | undefined;
    if (order.knownGroups) {
      await this.#aggregate!.add(this.#batchesOf(batches));
      const drained = this.#aggregate!.drain(order.knownGroups);
      partial = drained.partial;
      output.push(...drained.keys);
    } else {
      let bytes = 0;
      for await (const batch of this.#batchesOf(batches)) {
        if ((bytes += batchBytes(batch)) > MOST_OUTPUT_BYTES) throw new Error('The morsel gives too much');
        output.push(batch);
      }
    }
    const samples: Batch[] = [];
    const stages = this.#stages.map((stage, at) =>
      this.#reportOn(stage, order.wantsSamples[at] ? samples : undefined),
    );
    // A memo raises a sign only once for a value, so a sign that has moved holds for all later morsels.
    const moved = (Object.keys(signs) as Sign[]).filter((sign) => signs[sign] !== this.#signsBefore[sign]);
    return { data: { stages, signs: moved, partial }, batches: [...samples, ...output] };
  }

  async close(): Promise<void> {
    await this.#output.return(undefined);
    this.#aggregate?.release();
  }

  async *#morsels(bypass: Bypass<'hungry'>): Batches {
    for (;;) {
      await bypass.pass('hungry');
      yield* this.#morsel;
    }
  }

  async *#batchesOf(morsel: readonly Batch[]): Batches {
    this.#morsel = morsel;
    for (;;) {
      const { done, value } = await this.#output.next();
      if (done) throw new Error('The pipeline has ended');
      if (!(value instanceof Batch)) return;
      yield value;
    }
  }

  /** Adds the stage's first rows to `samples`, and starts its profile afresh. */
  #reportOn(stage: Plan, samples: Batch[] | undefined): StageReport {
    const profile = this.#profile.get(stage)!;
    const { rows, droppedEarly } = profile;
    const firstRows = profile.firstRows!.splice(0);
    samples?.push(...firstRows);
    profile.rows = profile.droppedEarly = 0;
    return { rows, droppedEarly, samples: samples ? firstRows.length : 0, isWide: this.#wide.delete(stage) };
  }
}

export const openPipelineJob: JobOpener<PipelineSetup, MorselOrder> = async (setup, context) => {
  const pipeline = new RunningPipeline(
    await withLibraries(() => unpackPlan(setup.data.plan)),
    setup,
    context,
  );
  // One morsel at a time. After a failure the operators are in no state to go on, so all later ones fail too.
  let last: Promise<unknown> = pipeline.prime();
  context.onClose(() => void last.catch(() => {}).then(() => pipeline.close()));
  await last;
  return (morsel) => (last = last.then(() => pipeline.run(morsel))) as Promise<Parcel>;
};
