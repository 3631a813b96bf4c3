import type { LocalConnection } from '../../connection/connection.ts';
import type { Step } from '../formats/lab.ts';
import { runSolution, type SolutionRun } from '../run-solution.ts';

const FINAL_LIMIT = /(?<=\blimit\s+)\d+(?=\s*$)/i;

/** Whether the solution's LIMIT parts rows that tie in the order that is checked, so that either would be right. */
export async function cutsTie(
  connection: LocalConnection,
  { checks }: Step,
  run: SolutionRun,
): Promise<boolean> {
  const order = checks.find(({ orderedBy }) => orderedBy.length > 0)?.orderedBy;
  const query = run.statements.at(-1)?.text ?? '';
  const limit = Number(FINAL_LIMIT.exec(query)?.[0]);
  if (!order || !limit) return false;
  const longer = await runSolution(connection, query.replace(FINAL_LIMIT, `${limit + 1}`));
  const { result } = longer.statements[0]!.outcome;
  if (!result || result.rowCount <= limit) return false;
  const [last, next] = await connection.queries.fetchRows(result.id, limit - 1, limit + 1);
  return order.every((column) => last![column] === next![column]);
}
