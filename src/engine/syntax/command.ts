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
  const zone = /^time\s+zone\b\s*=?\s*['"‘“]?(.*?)['"’”]?$/is.exec(line)?.[1];
  if (zone !== undefined) return { kind: 'set', key: 'hive.local.time.zone', value: zone || undefined, span };
  const equals = line.indexOf('=');
  if (equals < 0) return { kind: 'set', key: line || undefined, span };
  // Quotes are part of the value, as in Hive: `SET day='Mon'` lets `${hiveconf:day}` stand for a string.
  return { kind: 'set', key: line.slice(0, equals).trim(), value: line.slice(equals + 1).trim(), span };
}

function withoutComments(line: string): string {
  return line.replace(/('[^']*'|"[^"]*")|\s--.*/g, '$1').trim();
}

const NEXT_STATEMENT = String.raw`(?:select|insert|create|drop|alter|load|show|describe|desc|use|set|with|from|explain|msck|analyze|truncate|update|delete|merge|add|dfs)\s`;
/** Each captures a command that another statement follows. A variable may hold a query, so its value must be one word. */
const UNENDED_COMMANDS = [
  String.raw`(set\s+[\w.:-]+[ \t]*=[ \t]*(?!${NEXT_STATEMENT})(?:'[^'\n]*'|[^\s'(]+))(?:[ \t]*(?:--.*)?\r?\n)+[ \t]*`,
  String.raw`(set\s+(?:hive|mapred|mapreduce|tez)\.[\w.]+\s*=\s*\w+)[ \t]+`,
  String.raw`(set\s+time\s+zone\s+\S+)\s+`,
  String.raw`((?:add\s+(?:jar|file)|dfs|source) .*)\r?\n\s*`,
].map((command) => new RegExp(`^${command}${NEXT_STATEMENT}`, 'i'));

/** A command runs up to its semicolon, so without one it would swallow the next statement, which then never runs. */
function checkEnded(written: string, start: number, text: string): void {
  const command = UNENDED_COMMANDS.map((pattern) => pattern.exec(written)?.[1]).find(Boolean);
  if (!command) return;
  const end = start + command.length;
  throw parseError(
    text,
    { start, end },
    `missing ';' after '${command.slice(0, 100)}'`,
    'Without a semicolon, the statement that follows becomes a part of this one.',
    { kind: 'edit', label: 'Add the semicolon', span: { start: end, end }, text: ';' },
  );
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
  checkEnded(written, start, text);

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
