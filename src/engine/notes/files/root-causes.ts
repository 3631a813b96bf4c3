import type { Example, Finding, FindingKind } from '../../formats/finding.ts';

/** The finding less some of its rows; nothing if no others are known. */
function without(finding: Finding, isExplained: (example: Example) => boolean): Finding[] {
  const examples = finding.examples.filter((example) => !isExplained(example));
  const count = finding.count - finding.examples.length + examples.length;
  return examples.length > 0 ? [{ ...finding, count, examples }] : [];
}

function rowsOf(findings: readonly Finding[], kinds: readonly FindingKind[]): Set<number> {
  return new Set(
    findings.flatMap(({ kind, examples }) => (kinds.includes(kind) ? examples.map(({ row }) => row) : [])),
  );
}

function withoutHeader(findings: readonly Finding[]): readonly Finding[] {
  const header = findings.find(({ kind }) => kind === 'header');
  if (!header) return findings;
  return findings.flatMap((finding) =>
    finding === header ? [header] : without(finding, ({ row }) => row < header.count),
  );
}

/** Quotes that Hive does not heed have one remedy, so the gravest sign of them stands for all. */
function withoutQuoteSymptoms(findings: readonly Finding[]): readonly Finding[] {
  const signs: FindingKind[] = ['quoted-line-break', 'quoted-separator', 'quoted-values'];
  const gravest = signs.find((sign) => findings.some(({ kind }) => kind === sign));
  if (!gravest) return findings;
  const breaks = gravest === 'quoted-line-break';
  const fragments = breaks ? rowsOf(findings, ['too-few-fields', 'quoted-line-break']) : new Set();
  return findings.flatMap((finding) => {
    const { kind, column } = finding;
    if (column !== undefined)
      return without(finding, ({ row, text }) => text.startsWith('"') || fragments.has(row));
    const isSymptom = signs.includes(kind)
      ? kind !== gravest
      : breaks && (kind === 'too-few-fields' || kind === 'blank-line');
    return isSymptom ? [] : [finding];
  });
}

/** Parts that were cut in the wrong places cannot be expected to fit. */
function withoutPartSymptoms(findings: readonly Finding[]): readonly Finding[] {
  const miscut = findings.filter(
    ({ kind }) => kind === 'wrong-item-separator' || kind === 'wrong-key-separator',
  );
  return findings.filter((finding) =>
    miscut.every((cause) => cause === finding || cause.column !== finding.column),
  );
}

function withoutSpaceSymptoms(findings: readonly Finding[]): readonly Finding[] {
  if (!findings.some(({ kind }) => kind === 'spaced-separator')) return findings;
  return findings.flatMap((finding) =>
    finding.column === undefined ? [finding] : without(finding, ({ text }) => text.startsWith(' ')),
  );
}

/** Where only some lines have the wrong number of fields, what lands in their columns is beside the point. */
function withoutShiftedFields(findings: readonly Finding[], rows: number): readonly Finding[] {
  const exceptions = findings.filter(({ count }) => 2 * count <= rows);
  const shifted = rowsOf(exceptions, ['too-few-fields', 'too-many-fields']);
  return findings.flatMap((finding) =>
    finding.column === undefined ? [finding] : without(finding, ({ row }) => shifted.has(row)),
  );
}

/** Short lines matter only to a query that reads a column which they lack. */
function matters({ kind, examples, detail }: Finding, lastColumn: number): boolean {
  return (
    kind !== 'too-few-fields' ||
    examples.some(({ text }) => text.split(detail!).length <= Math.max(lastColumn, 1))
  );
}

/** The lines were not cut into fields at all, or were cut at each space of their padding. */
export function isMiscut({ kind, examples, detail }: Finding): boolean {
  if (kind === 'too-few-fields') return examples.every(({ text }) => !text.includes(detail!));
  return kind === 'too-many-fields' && detail === ' ' && examples.every(({ text }) => text.includes('  '));
}

/** One file's findings, less those that follow from others. `lastColumn` is the last one that the query reads. */
export function rootCauses(
  findings: readonly Finding[],
  rows: number,
  lastColumn: number,
): readonly Finding[] {
  const overall = findings.find(({ kind }) => ['not-text', 'wrong-separator', 'column-order'].includes(kind));
  if (overall) return [overall];
  const miscut = findings.find((finding) => finding.count === rows && isMiscut(finding));
  if (miscut) return [miscut];
  return withoutShiftedFields(
    withoutQuoteSymptoms(withoutSpaceSymptoms(withoutHeader(withoutPartSymptoms(findings)))),
    rows,
  ).filter(
    (finding) => matters(finding, lastColumn) && (finding.kind !== 'unmatched-key' || finding.count === rows),
  );
}
