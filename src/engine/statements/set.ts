import { findSetting, SETTING_DEFINITIONS } from '../metastore/setting-definitions.ts';
import type { Command } from '../syntax/tree/statement.ts';
import { HiveError } from '../types/error.ts';
import type { StatementContext } from './context.ts';
import { ddlError } from './errors.ts';
import { lines, listing, type Rows } from './rows.ts';
import { withoutEntry } from './session-state.ts';
import { variableValue } from './variables.ts';

const USER = 'user.name';
const VARIABLE = /^(hivevar|system|env):/;

/** The families of Hive's and Hadoop's own keys. Any other key is the user's variable. */
const HADOOP_KEY = /^(hive|mapred|mapreduce|tez|spark|yarn|dfs|fs|io)\./;

/** Keys that formats read by their own names. */
const FORMAT_KEY = /compress|\.codec$/;

/** Whether a key is the user's own, as in `SET year=2024`, and so does nothing but fill in `${hiveconf:year}`. */
export function isUserVariable(key: string): boolean {
  return !findSetting(key) && !HADOOP_KEY.test(key) && !FORMAT_KEY.test(key);
}

export function runSet({ key, value }: Command & { kind: 'set' }, context: StatementContext): Rows | void {
  if (key === undefined) return listSettings([], context);
  const name = key.replace(/^(hiveconf|metaconf):/, '');
  if (value === undefined) {
    const found =
      (VARIABLE.test(key) || key === USER ? undefined : context.setting(name)) ??
      variableValue(key, context.session);
    if (found === undefined && /\s/.test(key)) {
      context.report({ kind: 'set-without-equals', key });
    }
    return lines('set', [found === undefined ? `${key} is undefined` : `${key}=${found}`]);
  }
  if (key.startsWith('env:')) throw new HiveError('env:* variables can not be set.');
  if (name === USER) {
    if (!/^\w[\w.@-]*$/.test(value))
      throw new HiveError(`'SET ${USER}=${value}' FAILED because that is not a user's name.`);
    context.session.user = value;
  } else if (VARIABLE.test(key)) {
    context.session.variables = new Map(context.session.variables).set(key, value);
  } else if (findSetting(name)?.type === 'boolean' && !/^(true|false)$/i.test(value)) {
    context.session.settings = context.settings.without(name).changed;
    context.report({ kind: 'setting-not-boolean', key: name, value });
  } else {
    context.session.settings = context.settings.with(name, value).changed;
    if (!findSetting(name) && HADOOP_KEY.test(name) && !FORMAT_KEY.test(name))
      context.report({ kind: 'unknown-setting', key: name, value });
  }
}

/** SET -v lists the defaults too. */
export function runSetVerbose(context: StatementContext): Rows {
  return listSettings(
    SETTING_DEFINITIONS.map(({ key }) => key),
    context,
  );
}

export function runReset({ keys }: Command & { kind: 'reset' }, context: StatementContext): void {
  const dropped = keys.length > 0 ? keys : [...context.settings.changed.keys()];
  context.session.settings = dropped.reduce(
    (settings, key) => settings.without(key),
    context.settings,
  ).changed;
  if (keys.some((key) => context.session.variables.has(key)))
    context.session.variables = withoutEntry(context.session.variables, ...keys);
}

export function runShowConf(key: string, { report }: StatementContext): Rows {
  const columns = ['default', 'type', 'desc'];
  const definition = findSetting(key);
  if (!definition) {
    const explanation = 'SET -v lists the settings.';
    // Hive has a thousand keys that Skep has no use for, and this may be one.
    if (!HADOOP_KEY.test(key)) throw ddlError(`invalid configuration name ${key}`, { explanation });
    report({ kind: 'unknown-setting-shown', key });
    return listing(columns, []);
  }
  const { type } = definition;
  const typeName =
    typeof type === 'string'
      ? { boolean: 'BOOLEAN', integer: 'INT', size: 'LONG', zone: 'STRING', string: 'STRING' }[type]
      : 'STRING';
  return listing(columns, [[definition.default, typeName, definition.description]]);
}

function listSettings(extraKeys: readonly string[], { session, settings }: StatementContext): Rows {
  const keys = [...new Set([...settings.changed.keys(), ...extraKeys])].sort();
  const variables = [...session.variables].map(([name, value]) => `${name}=${value}`).sort();
  return lines('set', [...keys.map((key) => `${key}=${settings.get(key)}`), ...variables]);
}
