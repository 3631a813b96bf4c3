import type { Expression } from './expression.ts';
import type { Plan, SortKey } from './plan.ts';

export function childrenOf(plan: Plan): readonly Plan[] {
  switch (plan.kind) {
    case 'scan':
    case 'values':
      return [];
    case 'join':
      return [plan.left, plan.right];
    case 'union':
      return plan.inputs;
    default:
      return [plan.input];
  }
}

/** The operator with `change` applied to each input; the same object if none changed. */
export function mapChildren(plan: Plan, change: (child: Plan) => Plan): Plan {
  switch (plan.kind) {
    case 'scan':
    case 'values':
      return plan;
    case 'join': {
      const left = change(plan.left);
      const right = change(plan.right);
      return left === plan.left && right === plan.right ? plan : { ...plan, left, right };
    }
    case 'union': {
      const inputs = plan.inputs.map((input) => change(input));
      return inputs.every((input, i) => input === plan.inputs[i]) ? plan : { ...plan, inputs };
    }
    default: {
      const input = change(plan.input);
      return input === plan.input ? plan : { ...plan, input };
    }
  }
}

/** Applies `rewrite` to every operator, inputs first. */
export function rewriteUp(plan: Plan, rewrite: (operator: Plan) => Plan): Plan {
  const visit = (operator: Plan): Plan => rewrite(mapChildren(operator, visit));
  return visit(plan);
}

export function someOperator(plan: Plan, test: (operator: Plan) => boolean): boolean {
  return test(plan) || childrenOf(plan).some((child) => someOperator(child, test));
}

type Change = (expression: Expression) => Expression;

function withExpressions(plan: Plan, change: Change): Plan {
  const all = (expressions: readonly Expression[]): Expression[] => expressions.map((each) => change(each));
  const within = <T extends Pick<SortKey, 'expression'>>(items: readonly T[]): T[] =>
    items.map((item) => ({ ...item, expression: change(item.expression) }));
  switch (plan.kind) {
    case 'scan':
      return { ...plan, partitionFilter: plan.partitionFilter && change(plan.partitionFilter) };
    case 'values':
      return { ...plan, rows: plan.rows.map(all) };
    case 'filter':
      return { ...plan, condition: change(plan.condition) };
    case 'project':
      return { ...plan, assignments: within(plan.assignments) };
    case 'join':
      return {
        ...plan,
        keys: plan.keys.map((key) => ({ ...key, left: change(key.left), right: change(key.right) })),
        condition: plan.condition && change(plan.condition),
      };
    case 'aggregate':
      return {
        ...plan,
        keys: within(plan.keys),
        aggregates: plan.aggregates.map((call) => ({ ...call, args: all(call.args) })),
      };
    case 'expand':
      return { ...plan, sets: plan.sets.map(all), conditions: plan.conditions && all(plan.conditions) };
    case 'window':
      return {
        ...plan,
        partitionBy: all(plan.partitionBy),
        orderBy: within(plan.orderBy),
        calls: plan.calls.map((call) => ({ ...call, args: all(call.args) })),
      };
    case 'generate':
    case 'transform':
      return { ...plan, args: all(plan.args) };
    case 'sort':
      return { ...plan, keys: within(plan.keys) };
    case 'shuffle':
      return { ...plan, distributeBy: all(plan.distributeBy), sortBy: within(plan.sortBy) };
    case 'limit':
    case 'union':
      return plan;
  }
}

/** The operator with `change` applied to each of its own expressions; the same object if none changed. */
export function mapExpressions<T extends Plan>(plan: T, change: Change): T {
  let changed = false;
  const result = withExpressions(plan, (before) => {
    const after = change(before);
    changed ||= after !== before;
    return after;
  });
  return changed ? (result as T) : plan;
}

/** The operator's own expressions, without those of its inputs. */
export function expressionsOf(plan: Plan): Expression[] {
  const found: Expression[] = [];
  withExpressions(plan, (expression) => {
    found.push(expression);
    return expression;
  });
  return found;
}
