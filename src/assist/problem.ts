import { type Fix, HiveError, type Note, type Span } from '../engine/errors.ts';

export interface Edit extends Span {
  readonly text: string;
}

export interface Problem extends Span {
  readonly severity: 'error' | 'warning' | 'hint';
  readonly message: string;
  readonly fix?: Edit & { readonly label: string };
}

/** For a remark that points nowhere: the statement's first words. */
function openingOf(text: string): Span {
  return { start: 0, end: /^\S*(?: +\w+)?/.exec(text)![0].length };
}

/** A statement that should be run first is written in before this one. */
function editOf(fix: Fix): Problem['fix'] {
  if (fix.kind === 'edit') return { label: fix.label, ...fix.span, text: fix.text };
  return { label: `First ${fix.script}`, start: 0, end: 0, text: `${fix.script.replace(/;$/, '')};\n` };
}

export function problemOf(remark: HiveError | Note, text: string): Problem {
  const { span = openingOf(text), fix } = remark;
  const described =
    remark instanceof HiveError
      ? { severity: 'error' as const, message: plainMessage(remark) }
      : { severity: 'warning' as const, message: remark.message };
  return { start: span.start, end: span.end, ...described, fix: fix && editOf(fix) };
}

/** Our explanation, then the gist of Hive's message. The underline already shows the place. */
function plainMessage({ headline, explanation }: HiveError): string {
  const fault = headline.replace(
    /^FAILED: (?:\w+Exception |Execution Error, )?(?:\[Error \d+\]: )?(?:line \d+:\d+ )?(?:return code \d+ from \S+ )?/i,
    '',
  );
  if (explanation === undefined) return fault;
  return headline.includes('ParseException') ? explanation : `${explanation}\n${fault}`;
}

export function moved(problem: Problem, move: (span: Span) => Span): Problem {
  return { ...problem, ...move(problem), fix: problem.fix && { ...problem.fix, ...move(problem.fix) } };
}
