import { joined } from '../plan/build.ts';
import { comparison, isOperation } from '../plan/conditions.ts';
import type { Expression } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { mapChildren } from '../plan/traverse.ts';
import { type Estimator, SMALL_TABLE } from './estimator.ts';
import { innerJoinUnder, type JoinGraph, joinGraphOf, type Member } from './join-graph.ts';

/** Trying every pair at every step is cubic, so longer runs keep the order that they were written in. */
const MOST_INPUTS_SEARCHED = 24;

/** Some of a graph's inputs, joined. */
interface Part {
  readonly plan: Plan;
  readonly inputs: ReadonlySet<number>;
  readonly rows: number;
}

interface Pairing {
  readonly left: Part;
  readonly right: Part;
  readonly conditions: readonly Expression[];
  readonly hasKey: boolean;
  readonly rows: number;
}

class Planner {
  private readonly graph: JoinGraph;
  private readonly estimator: Estimator;
  private readonly domains: readonly number[];

  constructor(graph: JoinGraph, estimator: Estimator) {
    // Each class lists the largest table first, to be joined on: there a key filter drops the most rows.
    const size = ({ value }: Member): number => estimator.smallestTable([value]);
    this.graph = {
      ...graph,
      classes: graph.classes.map((members) => members.toSorted((a, b) => size(b) - size(a) || 0)),
    };
    this.estimator = estimator;
    this.domains = graph.classes.map((members) => estimator.domain(members.map(({ value }) => value)));
  }

  /** The next join in written order: the first part with the next that shares a key, which keeps its row order. */
  asWritten([first, ...rest]: readonly Part[]): Pairing {
    for (const part of rest) {
      const pairing = this.pair(first!, part);
      if (pairing.hasKey) return pairing;
    }
    return this.pair(first!, rest[0]!);
  }

  /** The pair whose join has the fewest rows. A pair without a key comes last, unless one side is a single row. */
  smallest(parts: readonly Part[]): Pairing {
    const pairings = parts.flatMap((left, i) => parts.slice(i + 1).map((right) => this.pair(left, right)));
    const isCheap = ({ hasKey, left, right, conditions }: Pairing): boolean =>
      hasKey || (conditions.length > 0 && Math.min(left.rows, right.rows) <= 1);
    const candidates = pairings.some(isCheap) ? pairings.filter(isCheap) : pairings;
    return candidates.reduce((best, pairing) => (pairing.rows < best.rows ? pairing : best));
  }

  private pair(left: Part, right: Part): Pairing {
    const keys = this.graph.classes.flatMap((members, i) => {
      const [a, b] = [left, right].map(({ inputs }) => members.find(({ input }) => inputs.has(input)));
      return a && b ? [{ sides: [a.value, b.value] as const, domain: this.domains[i]! }] : [];
    });
    const others = this.graph.conditions
      .filter(
        ({ inputs }) =>
          inputs.every((input) => left.inputs.has(input) || right.inputs.has(input)) &&
          ![left, right].some(
            (part) => part.inputs.size > 1 && inputs.every((input) => part.inputs.has(input)),
          ),
      )
      .map(({ condition }) => condition);
    const share = others.reduce(
      (product, each) => product * this.estimator.selectivity(each),
      this.estimator.matchShare(keys),
    );
    return {
      left,
      right,
      conditions: [...keys.map(({ sides }) => comparison('=', ...sides)), ...others],
      hasKey: keys.length > 0 || others.some((each) => isOperation(each, '=') || isOperation(each, '<=>')),
      rows: Math.max(1, left.rows * right.rows * share),
    };
  }
}

function order(graph: JoinGraph, estimator: Estimator): Plan {
  let parts: Part[] = graph.inputs.map((input, i) => {
    const plan = orderJoins(input, estimator);
    return { plan, inputs: new Set([i]), rows: estimator.rows(plan) };
  });
  const planner = new Planner(graph, estimator);
  const searches = parts.length <= MOST_INPUTS_SEARCHED && parts.some(({ rows }) => rows > SMALL_TABLE);
  while (parts.length > 1) {
    const { left, right, conditions, rows } = searches ? planner.smallest(parts) : planner.asWritten(parts);
    const plan = joined('inner', left.plan, right.plan, conditions);
    estimator.assume(plan, rows);
    const both = { plan, inputs: new Set([...left.inputs, ...right.inputs]), rows };
    parts = parts.flatMap((part) => (part === left ? [both] : part === right ? [] : [part]));
  }
  return parts[0]!.plan;
}

/**
 * Reorders each run of inner joins greedily, so that what lies between them is small and no key goes unused.
 *
 *     Join on s.shop = c.id       =>  Join on s.day = d.id
 *       Join on s.day = d.id            Join on s.shop = c.id
 *         Scan sales s                    Scan sales s
 *         Scan days d                     Filter c.city = 'Rome'
 *       Filter c.city = 'Rome'              Scan shops c
 *         Scan shops c                  Scan days d
 */
export function orderJoins(plan: Plan, estimator: Estimator): Plan {
  if (plan.kind === 'join' && innerJoinUnder(plan)) return order(joinGraphOf(plan), estimator);
  return mapChildren(plan, (input) => orderJoins(input, estimator));
}
