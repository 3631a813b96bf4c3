import type { Span } from '../types/error.ts';
import { parseError } from './parse-error.ts';
import { COMMAND_START } from './patterns.ts';
import type { ResourceType } from './tree/create.ts';
import type { Command, Unsupported } from './tree/statement.ts';
import { wordsOf } from './words.ts';

/** Locks and privileges, which matter only among several users. */
const SKIPPED =
  /^(?:grant|revoke|(?:un)?lock\s+(?:table|database)|(?:create|drop|set)\s+role|show\s+(?:current\s+roles|roles?|grant|principals))(?![^\s;])/i;

/** Statements for a cluster's administrators, and transactions of several statements, which Hive lacks too. */
const UNSUPPORTED =
  /^(?:start\s+transaction|begin|commit|rollback|abort\s+transactions|kill\s+query|repl\s+\w+|\w+\s+resource\s+plans?)(?![^\s;])/i;

function setCommand(line: string, span: Span): Command {
  if (line === '-v') return { kind: 'set-verbose', span };
  const equals = line.indexOf('=');
  if (equals < 0) return { kind: 'set', key: line || undefined, span };
  // Quotes are part of the value, as in Hive: `SET day='Mon'` lets `${hiveconf:day}` stand for a string.
  return { kind: 'set', key: line.slice(0, equals).trim(), value: line.slice(equals + 1).trim(), span };
}

function withoutComments(line: string): string {
  return line.replace(/('[^']*'|"[^"]*")|\s--.*/g, '$1').trim();
}

/** The statement that starts at `start`, if it is one that is known by its first words and not by the grammar. */
export function parseCommand(text: string, start: number): Command | Unsupported | undefined {
  const written = text.slice(start).trimEnd().replace(/;$/, '');
  const span = { start, end: start + written.length };
  const feature = (SKIPPED.exec(written) ?? UNSUPPORTED.exec(written))?.[0]
    .toUpperCase()
    .replace(/\s+/g, ' ');
  if (feature) return { kind: 'unsupported', feature, isSkipped: SKIPPED.test(feature), span };
  const opening = COMMAND_START.exec(written)?.[0];
  if (!opening) return undefined;

  const [verb, resource] = opening.toLowerCase().split(/\s+/) as [string, string?];
  const rest = written.slice(opening.length).replaceAll('\\;', ';');
  if (verb === '!' || verb === 'dfs')
    return { kind: verb === '!' ? 'shell' : 'dfs', line: rest.trim(), span };
  const line = withoutComments(rest);
  if (verb === 'set') return setCommand(line, span);
  if (verb === 'reset') return { kind: 'reset', keys: wordsOf(line).filter((word) => word !== '-d'), span };
  if (verb === 'reload') return { kind: 'reload', span };

  const paths = wordsOf(line);
  if (paths.length === 0 && (verb === 'source' || verb === 'add')) {
    throw parseError(text, span, `missing a path after '${opening}'`, 'Name the file to use.');
  }
  if (!resource) return { kind: 'source', path: paths.join(' '), span };
  const type = resource.replace(/s$/, '') as ResourceType;
  return { kind: 'resource', action: verb as 'add' | 'list' | 'delete', type, paths, span };
}
