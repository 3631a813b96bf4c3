import type { OperatorProfile } from '../execution/context.ts';
import type { Join, Plan, Scan } from '../plan/plan.ts';
import { childrenOf } from '../plan/traverse.ts';
import { broadcastSide, type Side } from './broadcast.ts';
import {
  type Description,
  describeJoin,
  describeOperator,
  describeReduceOutput,
  describeShuffle,
} from './describe.ts';
import { drawPictures, type PlacedOperator } from './pictures/draw.ts';
import type { ShufflePicture } from './pictures/picture.ts';

export interface PartitionCount {
  readonly read: number;
  readonly total: number;
}

export interface StageOperator extends Description {
  /** For a map join: the stage whose rows it holds in memory. */
  readonly heldStage?: string;
  /** For the scan of a partitioned table. */
  readonly partitions?: PartitionCount;
  /** After a scan: the size of its files. */
  readonly bytes?: number;
  /** After a run: the rows that it put out, and the time that it took without its inputs. */
  readonly rows?: number;
  readonly milliseconds?: number;
  /** How many of those rows went no further, because a later join had no match for them. */
  readonly droppedEarly?: number;
}

interface StageInput {
  readonly stage: string;
  readonly edge: 'shuffle' | 'broadcast' | 'union';
}

/** A chain of operators, each of which feeds the next. */
export interface Stage {
  /** `Map 1`, `Reducer 2`, `Union 3`. */
  readonly name: string;
  readonly kind: 'map' | 'reduce' | 'union';
  /** It sorts or aggregates all rows together, however many reducers there may be. */
  readonly hasOneReducer?: boolean;
  readonly inputs: readonly StageInput[];
  readonly operators: readonly StageOperator[];
}

/** A plan as plain data. Each stage comes after those that it reads, and the last puts out the result. */
export interface StageGraph {
  readonly stages: readonly Stage[];
  /** After a run: whether Hive would only have fetched the rows, and else how many reducers it would have had. */
  readonly job?: { readonly isFetchOnly: boolean; readonly reducers: number };
  /** After a run in a host that shows them. */
  readonly shuffles?: readonly ShufflePicture[];
}

/** What is known of a plan apart from its operators. */
export interface PlanFacts {
  /** The table or directory that is written. Without one, the rows are the statement's result. */
  readonly output?: string;
  readonly partitionsOf: (scan: Scan) => PartitionCount | undefined;
  /** `hive.auto.convert.join`: whether a join may be a map join. */
  readonly convertsJoins: boolean;
  /** Of each operator that ran. */
  readonly profile?: ReadonlyMap<Plan, OperatorProfile>;
  readonly scannedBytes?: ReadonlyMap<Plan, number>;
  /** The number of reducers to draw. Shuffle pictures are drawn only if it is given. */
  readonly picturedReducers?: number;
}

interface OpenStage extends Stage {
  readonly inputs: StageInput[];
  readonly operators: StageOperator[];
}

const STAGE_NAMES = { map: 'Map', reduce: 'Reducer', union: 'Union' } as const;

/** Cuts a plan into stages where Hive would shuffle rows, or broadcast them to a join. */
class StageBuilder {
  readonly stages: Stage[] = [];
  readonly placed: PlacedOperator[] = [];
  private readonly facts: PlanFacts;
  private opened = 0;

  constructor(facts: PlanFacts) {
    this.facts = facts;
  }

  /** The stage whose last operator, so far, is the plan's. */
  build(plan: Plan): OpenStage {
    const broadcast = plan.kind === 'join' ? broadcastSide(plan, this.facts.convertsJoins) : undefined;
    const stage = plan.kind === 'join' ? this.stageForJoin(plan, broadcast) : this.stageFor(plan);
    stage.operators.push({
      ...(plan.kind === 'join' ? describeJoin(plan, broadcast) : describeOperator(plan)),
      heldStage: broadcast && stage.inputs.at(-1)!.stage,
      partitions: plan.kind === 'scan' ? this.facts.partitionsOf(plan) : undefined,
      bytes: this.facts.scannedBytes?.get(plan),
      ...this.measured(plan),
    });
    this.placed.push({ plan, stage: stage.name, broadcast });
    return stage;
  }

  close(stage: OpenStage, last?: Description): string {
    if (last) stage.operators.push(last);
    this.stages.push(stage);
    return stage.name;
  }

  private open(kind: Stage['kind'], inputs: StageInput[]): OpenStage {
    return { name: `${STAGE_NAMES[kind]} ${++this.opened}`, kind, inputs, operators: [] };
  }

  private stageForJoin(join: Join, broadcast: Side | undefined): OpenStage {
    if (!broadcast) {
      const send = (side: Side): StageInput => {
        const output = describeReduceOutput(join.keys.map((key) => key[side]));
        return { stage: this.close(this.build(join[side]), output), edge: 'shuffle' };
      };
      return this.open('reduce', [send('left'), send('right')]);
    }
    const source = this.close(this.build(join[broadcast]), { title: 'HashTable Sink Operator', details: [] });
    const stage = this.build(broadcast === 'left' ? join.right : join.left);
    stage.inputs.push({ stage: source, edge: 'broadcast' });
    return stage;
  }

  private stageFor(plan: Exclude<Plan, Join>): OpenStage {
    switch (plan.kind) {
      case 'scan':
      case 'values':
        return this.open('map', []);
      case 'union':
        return this.open(
          'union',
          plan.inputs.map((input) => ({ stage: this.close(this.build(input)), edge: 'union' })),
        );
      default: {
        const stage = this.build(plan.input);
        const shuffle = describeShuffle(plan);
        if (!shuffle) return stage;
        const hasOneReducer = plan.kind === 'sort' || (plan.kind === 'aggregate' && plan.keys.length === 0);
        return {
          ...this.open('reduce', [{ stage: this.close(stage, shuffle), edge: 'shuffle' }]),
          hasOneReducer,
        };
      }
    }
  }

  private measured(plan: Plan): Pick<StageOperator, 'rows' | 'milliseconds' | 'droppedEarly'> | undefined {
    const { profile } = this.facts;
    const own = profile?.get(plan);
    if (!own) return undefined;
    const inputs = childrenOf(plan).reduce((sum, input) => sum + (profile!.get(input)?.milliseconds ?? 0), 0);
    return {
      rows: own.rows + own.droppedEarly,
      droppedEarly: own.droppedEarly || undefined,
      milliseconds: Math.max(0, own.milliseconds - inputs),
    };
  }
}

export function stageGraphOf(plan: Plan, facts: PlanFacts): StageGraph {
  const builder = new StageBuilder(facts);
  const details = facts.output === undefined ? [] : [['destination', facts.output] as const];
  builder.close(builder.build(plan), { title: 'File Output Operator', details });
  const { profile, picturedReducers: reducers } = facts;
  const shuffles = profile && reducers ? drawPictures(builder.placed, { profile, reducers }) : undefined;
  return { stages: builder.stages, shuffles };
}
