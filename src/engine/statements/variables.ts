import { Settings } from '../metastore/settings.ts';
import type { SessionFact } from '../notes/statements/session.ts';
import { substituteVariables } from '../syntax/variables.ts';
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
export function substitute(text: string, session: SessionState, report: (fact: SessionFact) => void): string {
  if (!new Settings(session.settings).isOn('hive.variable.substitute')) return text;
  return substituteVariables(text, (name) => {
    const value = variableValue(name, session);
    if (value === undefined)
      report({ kind: 'undefined-variable', name, defined: definedNamesake(name, session) });
    return value;
  });
}

/** The variable that has this name in another namespace. */
function definedNamesake(name: string, session: SessionState): string | undefined {
  const bare = name.replace(/^\w+:/, '');
  return [`hiveconf:${bare}`, `hivevar:${bare}`].find((other) => variableValue(other, session) !== undefined);
}
