import type { Finding } from '../../formats/finding.ts';

const TOTAL = /\b((sub|grand ?)?totals?|sum)\b/i;

/** A line that merely lacks its last fields is a real row. One of words alone, such as `(4 rows)`, is not. */
function isFooterText({ kind, detail }: Finding, text: string): boolean {
  if (kind === 'blank-line') return true;
  if (kind === 'misfit') return TOTAL.test(text);
  return (
    kind === 'too-few-fields' && (TOTAL.test(text) || (!text.includes(detail!) && /\S[\s:]+\S/.test(text)))
  );
}

/** How many of the last of these rows are no data: empty lines, totals and remarks. */
export function footerRows(findings: readonly Finding[], rows: number): number {
  const spare = new Set(
    findings.flatMap((finding) =>
      finding.examples.flatMap(({ row, text }) => (isFooterText(finding, text) ? row : [])),
    ),
  );
  let count = 0;
  while (spare.has(rows - 1 - count)) count++;
  return count;
}
