import type { Join, Plan, Scan } from '../plan/plan.ts';
import { childrenOf } from '../plan/traverse.ts';

const MOST_TABLES_NAMED = 3;

export function scansOf(plan: Plan): Scan[] {
  return plan.kind === 'scan' ? [plan] : childrenOf(plan).flatMap(scansOf);
}

/** Where an operator's rows come from: `drivers`, `drivers + timesheet` or `groups of timesheet`. */
export function sourceName(plan: Plan, nameOf = (scan: Scan): string => scan.table.name): string {
  if (plan.kind === 'project' || plan.kind === 'filter') return sourceName(plan.input, nameOf);
  const names = [...new Set(scansOf(plan).map(nameOf))];
  const listed = names.length > MOST_TABLES_NAMED ? [...names.slice(0, MOST_TABLES_NAMED), '…'] : names;
  return (plan.kind === 'aggregate' ? 'groups of ' : '') + (listed.join(' + ') || 'VALUES');
}

/** The sides of a table joined with itself are told apart by their aliases, or else by their places. */
export function sideNames({ left, right }: Join): { left: string; right: string } {
  const namings = [undefined, ({ table, alias }: Scan) => `${table.name} ${alias}`];
  const plain = sourceName(left);
  return (
    namings
      .map((nameOf) => ({ left: sourceName(left, nameOf), right: sourceName(right, nameOf) }))
      .find((names) => names.left !== names.right) ?? { left: `${plain} (left)`, right: `${plain} (right)` }
  );
}
