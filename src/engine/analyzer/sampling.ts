import { filtered } from '../plan/build.ts';
import { comparison } from '../plan/conditions.ts';
import { type Expression, literal } from '../plan/expression.ts';
import type { Scan } from '../plan/plan.ts';
import type { Sample, TableSource } from '../syntax/tree/query.ts';
import { bucketOf, combineHashes, hasherFor, murmurHasherFor } from '../types/hash.ts';
import { INT } from '../types/type.ts';
import type { Value } from '../types/value.ts';
import type { Analysis } from './analysis.ts';
import { analyzeExpression } from './expression.ts';
import type { Relation, Scope } from './scope.ts';

function inBucket(
  sample: Sample & { unit: 'bucket' },
  { table }: Scan,
  scope: Scope,
  analysis: Analysis,
): Expression {
  const { bucket, outOf, span } = sample;
  if (bucket < 1 || bucket > outOf) {
    throw analysis.error(
      `Numerator should not be bigger than denominator in sample clause for table ${table.name}`,
      {
        code: 10061,
        span,
        explanation: `The buckets are numbered from 1 to ${outOf}.`,
      },
    );
  }
  const keys =
    sample.on.length > 0
      ? sample.on.map((key) => analyzeExpression(key, { analysis, name: 'TABLESAMPLE', scope }))
      : table.storage.buckets?.columns.map((name) => scope.find(name)[0]!.column);
  if (!keys) {
    throw analysis.error(`Sampling expression needed for non-bucketed table ${table.name}`, {
      code: 10060,
      span,
      explanation: `Say what to sample by: BUCKET ${bucket} OUT OF ${outOf} ON rand(), or ON a column.`,
    });
  }
  const isMurmur = table.properties.get('bucketing_version') === '2';
  const hashers = keys.map(({ type }) => (isMurmur ? murmurHasherFor : hasherFor)(type));
  const body = (count: number, ...values: Value[]): number =>
    bucketOf(
      hashers.reduce((hash, hasher, i) => combineHashes(hash, hasher(values[i]!)), 0),
      count,
    ) + 1;
  const name = isMurmur ? 'murmur_bucket' : 'bucket';
  const args = [literal(outOf, INT), ...keys];
  return comparison(
    '=',
    { kind: 'call', name, args, type: INT, body, takesNulls: true },
    literal(bucket, INT),
  );
}

/** Applies the source's TABLESAMPLE, if it has one. */
export function sampled(relation: Relation, { sample }: TableSource, analysis: Analysis): Relation {
  if (!sample) return relation;
  const { plan, scope } = relation;
  if (plan.kind !== 'scan') {
    analysis.report({ kind: 'sample-ignored', span: sample.span });
    return relation;
  }
  if (sample.unit === 'bucket')
    return { plan: filtered(plan, [inBucket(sample, plan, scope, analysis)]), scope };
  const { unit, amount, span } = sample;
  if (unit === 'percent' && amount > 100)
    throw analysis.error('Sampling percentage should be between 0 and 100', { span });
  if (unit === 'rows' && !Number.isInteger(amount))
    throw analysis.error('TABLESAMPLE needs a whole number of rows', { span });
  return { plan: { ...plan, sample: { unit, amount } }, scope };
}
