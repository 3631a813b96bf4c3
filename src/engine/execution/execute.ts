import { columnsOf, type Plan } from '../plan/plan.ts';
import { aggregate } from './aggregate/aggregate.ts';
import { BatchSizer, needsBatchSizer } from './batch-sizer.ts';
import type { Batches, ExecutionContext, OperatorProfile } from './context.ts';
import { generate } from './generate.ts';
import { applyKeyFilters, handDown, type KeyFilter } from './join/key-filter.ts';
import { Pipeline } from './parallel/pipeline.ts';
import { addBatch } from './profile.ts';
import { holdingIn, type Run } from './run.ts';
import { shuffle } from './sort/shuffle.ts';
import { sort } from './sort/sort.ts';
import type { Holdings } from './spill/space.ts';
import { spillingJoin } from './spill/spilling-join.ts';
import { spillingWindow } from './spill/spilling-window.ts';
import { Spool } from './spill/spool.ts';
import { operatorsWithUnseenOrder } from './spill/unseen-order.ts';
import { expand, filter, limit, project, union, values } from './streaming.ts';

function startOperator(plan: Plan, run: Run, filters: readonly KeyFilter[]): Batches {
  switch (plan.kind) {
    case 'scan':
      return run.context.scan(plan);
    case 'values':
      return values(plan);
    case 'filter':
      return filter(plan, run, filters);
    case 'project':
      return project(
        plan.input,
        plan.assignments.map(({ expression }) => expression),
        run,
        filters,
      );
    case 'join':
      return spillingJoin(plan, run, filters);
    case 'aggregate':
      return aggregate(plan, run, filters);
    case 'expand':
      return expand(plan, run);
    case 'window':
      return spillingWindow(plan, run);
    case 'generate':
      return generate(plan, run);
    case 'sort':
      return sort(plan, run);
    case 'shuffle':
      return shuffle(plan, run);
    case 'limit':
      return limit(plan, run);
    case 'union':
      return union(plan, run, filters);
    case 'transform':
      return run.context.transform(plan, project(plan.input, plan.args, run));
  }
}

/** The operator that decides the order of a plan's rows. */
function orderSource(plan: Plan): Plan {
  const keepsOrder =
    plan.kind === 'project' || plan.kind === 'filter' || plan.kind === 'limit' || plan.kind === 'transform';
  return keepsOrder ? orderSource(plan.input) : plan;
}

/** Runs operators, and handles what is common to all: batch sizes, pauses, key filters, memory and the profile. */
class Execution {
  readonly #context: ExecutionContext;
  readonly #root: Plan;
  readonly #holdings: Holdings;
  readonly #orderSource: Plan;
  readonly #shared = new Map<number, Promise<Spool>>();
  #unseenOrders?: ReadonlySet<Plan>;

  constructor(root: Plan, context: ExecutionContext) {
    this.#context = context;
    this.#root = root;
    this.#holdings = context.holdings.nested();
    this.#orderSource = orderSource(root);
  }

  /** `outer` is the pipeline that the operator is a stage of, if it is not its top. */
  async *open(plan: Plan, filters: readonly KeyFilter[], outer?: Pipeline): Batches {
    const { batchSize, checkpoint, clock } = this.#context;
    const holdings = plan === this.#root ? this.#holdings : this.#holdings.nested();
    // A key filter goes as far down as it can, and is applied to the rows of the operator that stops it.
    const below = filters.flatMap((each) => handDown(each, plan));
    const filterByKeys = applyKeyFilters(
      filters.filter((each) => handDown(each, plan).length === 0),
      plan,
    );
    const sizer = needsBatchSizer(plan) ? new BatchSizer(this.#context) : undefined;
    // Workers cannot apply the key filters of a join that is no part of their pipeline.
    const pipeline = outer ?? (filters.length === 0 ? Pipeline.at(plan, this.#context) : undefined);
    const profile: OperatorProfile = {
      rows: 0,
      droppedEarly: 0,
      milliseconds: 0,
      isFinished: false,
      firstRows: [],
    };
    this.#context.profile.set(plan, profile);
    let resumed = clock();
    try {
      // Starting and resuming on a fresh stack keeps a long chain of operators from overflowing it.
      await checkpoint();
      const own = startOperator(plan, this.#runFor(plan, holdings, sizer, pipeline), below);
      const batches = pipeline?.outputOf(plan, own) ?? own;
      const sharedAs = plan.kind === 'project' ? plan.sharedAs : undefined;
      for await (const whole of sharedAs === undefined ? batches : this.#once(sharedAs, plan, batches)) {
        sizer?.finish(whole);
        for (const part of whole.split(batchSize)) {
          this.#context.watch?.(plan, part);
          const batch = filterByKeys(part);
          profile.droppedEarly += part.length - batch.length;
          await checkpoint();
          if (batch.length === 0) continue;
          addBatch(profile, batch);
          profile.milliseconds += clock() - resumed;
          yield batch;
          await checkpoint();
          resumed = clock();
        }
      }
      profile.milliseconds += clock() - resumed;
      profile.isFinished = true;
    } finally {
      holdings.release();
    }
  }

  /** The batches of a shared subplan. Only its first use runs; later uses get the held batches. */
  async *#once(sharedAs: number, plan: Plan, batches: Batches): Batches {
    const types = columnsOf(plan).map(({ type }) => type);
    if (!this.#shared.has(sharedAs))
      this.#shared.set(
        sharedAs,
        new Spool(this.#holdings, types, 'keep rows that it uses twice').fill(batches),
      );
    yield* (await this.#shared.get(sharedAs)!).read();
  }

  #runFor(
    plan: Plan,
    holdings: Holdings,
    sizer: BatchSizer | undefined,
    pipeline: Pipeline | undefined,
  ): Run {
    return {
      context: this.#context,
      shapesResult: plan === this.#orderSource,
      open: (input, filters = []) => {
        const isStage = pipeline?.has(input);
        const opened = this.open(input, filters, isStage ? pipeline : undefined);
        const batches = pipeline && !isStage ? pipeline.heldSide(input, opened) : opened;
        return sizer ? sizer.pieces(batches) : batches;
      },
      pipeline,
      isOrderSeen: () => !(this.#unseenOrders ??= operatorsWithUnseenOrder(this.#root)).has(plan),
      ...holdingIn(holdings),
    };
  }
}

/** Runs a plan. Nothing happens until its batches are asked for. */
export function execute(plan: Plan, context: ExecutionContext): Batches {
  return new Execution(plan, context).open(plan, []);
}
