import type { ResultHandle } from '../../../connection/queries.ts';
import type { ChartSpec, Results } from '../../../connection/results.ts';
import { countOf } from '../../../ui/format.ts';
import type { Chart } from './draw.ts';
import { isCutShort } from './spec.ts';

export function limitCaveat(statement: string, { rowCount }: ResultHandle): string | undefined {
  return isCutShort(statement, rowCount)
    ? `Only the first ${countOf(rowCount, 'row')}: remove the LIMIT to draw them all.`
    : undefined;
}

export async function loadChart(
  results: Results,
  result: ResultHandle,
  spec: ChartSpec,
  caveat?: string,
): Promise<Chart> {
  const data = await results.chart(result.id, spec);
  const caveats = caveat ? [caveat, ...data.caveats] : data.caveats;
  return { kind: spec.kind, x: result.columns[spec.x]!, data: { ...data, caveats } };
}
