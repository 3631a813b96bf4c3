import { Settings } from '../metastore/settings.ts';
import { substituteVariables } from '../syntax/variables.ts';
import type { Note } from '../types/error.ts';
import type { SessionState } from './session-state.ts';

/** The value of `hivevar:x`, `hiveconf:x`, `system:x` or `env:x`. A bare name is a hivevar. */
export function variableValue(name: string, { user, settings, variables }: SessionState): string | undefined {
  if (name.startsWith('hiveconf:')) return new Settings(settings).get(name.slice('hiveconf:'.length));
  const builtIn = new Map([
    ['user.name', user],
    ['system:user.name', user],
    ['env:USER', user],
    ['env:HOME', `/home/${user}`],
  ]);
  return variables.get(name) ?? variables.get(`hivevar:${name}`) ?? builtIn.get(name);
}

/** A statement with each `${name}` replaced. Hive leaves one that has no value as it stands. */
export function substitute(text: string, session: SessionState, note: (note: Note) => void): string {
  if (!new Settings(session.settings).isOn('hive.variable.substitute')) return text;
  return substituteVariables(text, (name) => {
    const value = variableValue(name, session);
    if (value === undefined) note({ cause: 'undefined-variable', message: undefinedVariable(name, session) });
    return value;
  });
}

function undefinedVariable(name: string, session: SessionState): string {
  const bare = name.replace(/^\w+:/, '');
  const meant = [`hiveconf:${bare}`, `hivevar:${bare}`].find(
    (other) => variableValue(other, session) !== undefined,
  );
  const remedy = meant
    ? `Write \${${meant}}.`
    : `Give it one with SET ${name === bare ? 'hivevar:' : ''}${name}=...`;
  return `\${${name}} has no value, so it stays as it is written. ${remedy}`;
}
