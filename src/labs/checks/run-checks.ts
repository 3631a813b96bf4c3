import { failureOf } from '../../connection/failure.ts';
import type { Probe, Step } from '../formats/lab.ts';
import { compare, type Difference } from './compare.ts';
import { observe, type Scene } from './observe.ts';

export interface Verdict {
  /** What was looked at. */
  readonly subject: string;
  /** Absent if the check passed. */
  readonly difference?: Difference;
}

export async function runChecks({ checks }: Step, scene: Scene): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const check of checks) {
    const difference = await observe(check.probe, scene).then(
      (seen) => compare(check, seen),
      (error: unknown) => ({ problem: failureOf(error).headline }),
    );
    verdicts.push({ subject: subjectOf(check.probe), difference });
  }
  return verdicts;
}

export function allPassed(verdicts: readonly Verdict[]): boolean {
  return verdicts.every(({ difference }) => !difference);
}

export function takesQuery({ checks }: Step): boolean {
  return checks.some(({ probe }) => probe.kind === 'rows' || probe.kind === 'reads');
}

export function checksSources({ checks }: Step): boolean {
  return checks.some(({ probe }) => probe.kind === 'reads');
}

function subjectOf(probe: Probe): string {
  if (probe.kind === 'rows') return 'Rows of your query';
  if (probe.kind === 'reads') return `What your query reads of ${probe.table}`;
  if (probe.kind === 'files') return `Files at ${probe.path}`;
  const aspects = { table: 'Rows', columns: 'Columns', storage: 'Storage', partitions: 'Partitions' };
  return `${aspects[probe.kind]} of ${probe.table}`;
}
