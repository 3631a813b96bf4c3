import type { Plan, Scan } from '../plan/plan.ts';
import { childrenOf } from '../plan/traverse.ts';
import { type Description, describeOperator, describeShuffle } from './describe.ts';
import type { ShufflePicture } from './shuffle-picture.ts';

export interface PartitionCount {
  readonly read: number;
  readonly total: number;
}

export interface StageOperator extends Description {
  /** For a join: the stage whose rows it holds in memory. */
  readonly heldStage?: string;
  /** For the scan of a partitioned table. */
  readonly partitions?: PartitionCount;
  /** After a run: the rows that it put out, and the time that it took without its inputs. */
  readonly rows?: number;
  readonly milliseconds?: number;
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
  readonly inputs: readonly StageInput[];
  readonly operators: readonly StageOperator[];
}

/** A plan as plain data. Each stage comes after those that it reads, and the last puts out the result. */
export interface StageGraph {
  readonly stages: readonly Stage[];
  /** After a run in a host that shows them. */
  readonly shuffles?: readonly ShufflePicture[];
}

/** What is known of a plan apart from its operators. */
export interface PlanFacts {
  /** The table or directory that is written. Without one, the rows are the statement's result. */
  readonly output?: string;
  readonly partitionsOf: (scan: Scan) => PartitionCount | undefined;
  /** The rows of each operator that ran, and its time with that of its inputs. */
  readonly profile?: ReadonlyMap<Plan, { readonly rows: number; readonly milliseconds: number }>;
}

interface OpenStage extends Stage {
  readonly inputs: StageInput[];
  readonly operators: StageOperator[];
}

const STAGE_NAMES = { map: 'Map', reduce: 'Reducer', union: 'Union' } as const;

/** Cuts a plan into stages where Hive would shuffle rows, or broadcast them to a join. */
class StageBuilder {
  readonly stages: Stage[] = [];
  private readonly facts: PlanFacts;
  private opened = 0;

  constructor(facts: PlanFacts) {
    this.facts = facts;
  }

  /** The stage whose last operator, so far, is the plan's. */
  build(plan: Plan): OpenStage {
    const stage = this.stageFor(plan);
    const heldStage = plan.kind === 'join' ? stage.inputs.at(-1)!.stage : undefined;
    const partitions = plan.kind === 'scan' ? this.facts.partitionsOf(plan) : undefined;
    stage.operators.push({ ...describeOperator(plan), heldStage, partitions, ...this.measured(plan) });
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

  private stageFor(plan: Plan): OpenStage {
    switch (plan.kind) {
      case 'scan':
      case 'values':
        return this.open('map', []);
      case 'union':
        return this.open(
          'union',
          plan.inputs.map((input) => ({ stage: this.close(this.build(input)), edge: 'union' })),
        );
      case 'join': {
        const [held, streamed] = plan.build === 'left' ? [plan.left, plan.right] : [plan.right, plan.left];
        const source = this.close(this.build(held), { title: 'HashTable Sink Operator', details: [] });
        const stage = this.build(streamed);
        stage.inputs.push({ stage: source, edge: 'broadcast' });
        return stage;
      }
      default: {
        const stage = this.build(plan.input);
        const shuffle = describeShuffle(plan);
        return shuffle
          ? this.open('reduce', [{ stage: this.close(stage, shuffle), edge: 'shuffle' }])
          : stage;
      }
    }
  }

  private measured(plan: Plan): Pick<StageOperator, 'rows' | 'milliseconds'> | undefined {
    const { profile } = this.facts;
    const own = profile?.get(plan);
    if (!own) return undefined;
    const inputs = childrenOf(plan).reduce((sum, input) => sum + (profile!.get(input)?.milliseconds ?? 0), 0);
    return { rows: own.rows, milliseconds: Math.max(0, own.milliseconds - inputs) };
  }
}

export function stageGraphOf(plan: Plan, facts: PlanFacts): StageGraph {
  const builder = new StageBuilder(facts);
  const details = facts.output === undefined ? [] : [['destination', facts.output] as const];
  builder.close(builder.build(plan), { title: 'File Output Operator', details });
  return { stages: builder.stages };
}
