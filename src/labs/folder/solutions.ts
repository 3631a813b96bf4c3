import * as v from 'valibot';
import { nearestName } from '../../engine/errors.ts';
import { type Probe, TableAspect, WorkspacePath } from '../formats/lab.ts';
import { type Section, stepIdOf } from './handout.ts';
import { chooseFrom, mistake } from './mistake.ts';

const DIRECTIVE = /^\s*--\s*(\w+)\s*:\s*(.*?)\s*$/;
const CHECK_FORMS =
  'Write one of: rows; rows ordered by COLUMN, ...; table T; columns T; storage T; partitions T; reads T; files /PATH.';

export interface WantedCheck {
  readonly place: string;
  readonly probe: Probe;
  readonly orderedBy: readonly string[];
}

export interface Solution {
  /** The line of its `-- step:` comment, with which the script starts. */
  readonly line: number;
  script: string;
  points: number;
  readonly checks: WantedCheck[];
  /** In lower case: the mutants and notes that the build is not to warn of. */
  readonly allowed: string[];
}

/** Reads solutions.sql, in which comments say which step follows and what to check. Gives them by step id. */
export function readSolutions(source: string, sections: readonly Section[]): Map<string, Solution> {
  const solutions = new Map<string, Solution>();
  let current: Solution | undefined;
  for (const [index, text] of source.split('\n').entries()) {
    const place = `solutions.sql, line ${index + 1}`;
    const [, word = '', value = ''] = DIRECTIVE.exec(text) ?? [];
    const directive = word.toLowerCase().replace(/s$/, '');
    const meant = nearestName(directive, ['step', 'check', 'point'], 1);
    if (meant && meant !== directive)
      throw mistake(place, `"${word}" looks mistyped`, `Write "-- ${meant}:".`);
    if (directive === 'step') {
      const id = findStep(value, sections, place);
      if (solutions.has(id)) throw mistake(place, `"${value}" has a solution already`, 'Join the two.');
      current = { line: index + 1, script: '', points: 1, checks: [], allowed: [] };
      solutions.set(id, current);
    }
    if (!current) {
      if (/^\s*(--|$)/.test(text) && directive !== 'check') continue;
      throw mistake(
        place,
        'this belongs to no step',
        'Put "-- step: HEADING" above it, or move it to setup.sql.',
      );
    }
    if (directive === 'check') current.checks.push(readCheck(value, place));
    if (directive === 'allow') current.allowed.push(value.toLowerCase());
    if (directive === 'point') current.points = readPoints(value, place);
    current.script += `${text}\n`;
  }
  if (solutions.size > 0) return solutions;
  throw mistake('solutions.sql', 'it has no solutions', `Start one with "-- step: ${sections[0]!.title}".`);
}

function findStep(heading: string, sections: readonly Section[], place: string): string {
  const id = stepIdOf(heading);
  if (sections.some((section) => section.id === id)) return id;
  const titles = sections.map(({ title }) => title);
  throw mistake(place, `lab.md has no step "${heading}"`, chooseFrom(heading, titles));
}

function readPoints(text: string, place: string): number {
  if (/^\d{1,3}(\.\d{1,2})?$/.test(text)) return Number(text);
  throw mistake(place, `"${text}" is not a number of points`, 'Write, for example, "-- points: 2".');
}

function readCheck(text: string, place: string): WantedCheck {
  const [, word = '', subject = ''] = /^(\w+)\s*(.*?);?$/.exec(text) ?? [];
  const kind = word.toLowerCase();
  const check = (probe: Probe, orderedBy: string[] = []): WantedCheck => ({ place, probe, orderedBy });
  if (kind === 'rows') {
    const order = /^order(?:ed)? by (.+)/i.exec(subject)?.[1]?.toLowerCase();
    // The direction is that of the solution's own rows.
    if (order || !subject)
      return check(
        { kind },
        order?.split(',').map((key) => key.replace(/ (asc|desc)\b/, '').trim()),
      );
  }
  const path = subject.replace(/\/$/, '');
  if (kind === 'files' && v.is(WorkspacePath, path)) return check({ kind, path });
  if (v.is(TableAspect, kind) && /^(\w+\.)?\w+$/.test(subject)) return check({ kind, table: subject });
  throw mistake(place, `"${text}" is not a check`, CHECK_FORMS);
}
