// A pipeline as data that `postMessage` can clone, and back.
import { type Origin, originOf, rebinder } from '../../functions/origins.ts';
import { argumentsOf, type Expression } from '../../plan/expression.ts';
import { columnsOf, type Plan, type Scan } from '../../plan/plan.ts';
import { expressionsOf, mapChildren } from '../../plan/traverse.ts';

/** Stands where the plan had a body or a fold. */
interface Code {
  readonly kind: 'code';
  readonly origin: Origin;
}

/** A volatile call, such as `rand()`, must see every row in order. A user's function has no origin. */
function isPortableExpression(expression: Expression): boolean {
  if (expression.kind === 'call' && (expression.volatile || !originOf(expression.body))) return false;
  return argumentsOf(expression).every(isPortableExpression);
}

/** Whether a worker can compute the operator's own expressions and functions. */
export function hasPortableCode(plan: Plan): boolean {
  if (plan.kind === 'generate' && !originOf(plan.bound.body)) return false;
  if (plan.kind === 'aggregate' && !plan.aggregates.every(({ bound }) => originOf(bound.fold))) return false;
  return expressionsOf(plan).every(isPortableExpression);
}

/** A copy of plain data in which `replace` has had its say on each object. What was one object stays one. */
function mapObjects(root: unknown, replace: (object: object) => object | undefined): unknown {
  const copies = new Map<object, unknown>();
  function visit(part: unknown): unknown {
    if (Object(part) !== part) return part;
    const object = part as object;
    if (!copies.has(object)) copies.set(object, replace(object) ?? copy(object));
    return copies.get(object);
  }
  function copy(object: object): unknown {
    if (Array.isArray(object)) return object.map(visit);
    const isPlain = Object.getPrototypeOf(object) === Object.prototype;
    if (!isPlain || (object as Expression).kind === 'literal') return object;
    return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, visit(value)]));
  }
  return visit(root);
}

/** A scan with no table. In a worker its rows are those that the engine sends for the input of that number. */
function feed(input: Plan, number: number): Plan {
  const columns = columnsOf(input).map((column) => ({ column }));
  return { kind: 'scan', alias: String(number), columns } as unknown as Scan;
}

export function feedNumberOf({ alias }: Scan): number {
  return Number(alias);
}

/** The operators from `top` down to the `inputs`, which become feeds. All must have portable code. */
export function packPlan(top: Plan, inputs: readonly Plan[]): unknown {
  const cut = (plan: Plan): Plan =>
    inputs.includes(plan) ? feed(plan, inputs.indexOf(plan)) : mapChildren(plan, cut);
  // Sharing a subplan's rows is for the engine's thread to do.
  const own = top.kind === 'project' ? { ...top, sharedAs: undefined } : top;
  return mapObjects(cut(own), (object): Code | undefined => {
    const origin = originOf(object);
    return origin && { kind: 'code', origin };
  });
}

/** May ask for a library of functions, so it belongs within `withLibraries`. */
export function unpackPlan(packed: unknown): Plan {
  const rebind = rebinder();
  return mapObjects(packed, (object) =>
    (object as Code).kind === 'code' ? rebind((object as Code).origin) : undefined,
  ) as Plan;
}
