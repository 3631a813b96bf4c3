// Notes on settings, variables, resources and what Skep cannot do.
import { findSetting, SETTING_DEFINITIONS } from '../../metastore/setting-definitions.ts';
import { isHarmless } from '../../metastore/setting-lists/harmless.ts';
import { runFix } from '../../types/error.ts';
import { nearestName } from '../../types/nearest-name.ts';
import type { NoteMakers } from '../context.ts';
import type { Note } from '../note.ts';

export type SessionFact = Readonly<
  | { kind: 'set-without-equals' | 'unknown-setting-shown'; key: string }
  | { kind: 'setting-not-boolean' | 'unknown-setting'; key: string; value: string }
  /** `defined` is a variable of the same name in another namespace. */
  | { kind: 'undefined-variable'; name: string; defined?: string }
  | { kind: 'jar-not-used' }
  | { kind: 'resource-missing'; path: string }
  | { kind: 'java-function'; name: string; className: string }
  | { kind: 'statement-skipped'; feature: string }
>;

function unknownSettingNote(key: string, value: string): Note {
  const cause = 'unknown-setting';
  if (isHarmless(key))
    return {
      cause,
      message: `${key} changes nothing in Skep. It only tunes how Hive works, not what it answers.`,
    };
  const known = SETTING_DEFINITIONS.flatMap((definition) => [definition.key, ...(definition.aliases ?? [])]);
  // Keys share long beginnings, so only a slip of a letter or two counts.
  const meant = nearestName(key, known, 2);
  if (meant) {
    const message = `${key} is not a setting, so it changes nothing. Did you mean ${meant}?`;
    return { cause, message, fix: runFix(`SET ${meant}=${value}`) };
  }
  return {
    cause,
    message: `Skep does not know ${key}, so it changes nothing here. It may change what Hive does. SET -v lists the settings that Skep follows.`,
  };
}

export const SESSION_NOTES: NoteMakers<SessionFact> = {
  'set-without-equals': ({ key }) => ({
    cause: 'setting-ignored',
    message: 'Without =, SET only shows a setting, so nothing has changed.',
    fix: runFix(`SET ${key.replace(/\s+/, '=')}`),
  }),
  'setting-not-boolean': ({ key, value }) => ({
    cause: 'setting-ignored',
    message: `${value} is neither true nor false, so ${key} has its default, ${findSetting(key)!.default}. SET takes no quotes.`,
  }),
  'unknown-setting': ({ key, value }) => unknownSettingNote(key, value),
  'unknown-setting-shown': ({ key }) => ({
    cause: 'unknown-setting',
    message: `Skep has no setting ${key}. SET -v lists the settings.`,
  }),
  'undefined-variable': ({ kind, name, defined }) => {
    const remedy = defined
      ? `Write \${${defined}}.`
      : `Give it one with SET ${/^\w+:/.test(name) ? '' : 'hivevar:'}${name}=...`;
    return { cause: kind, message: `\${${name}} has no value, so it stays as it is written. ${remedy}` };
  },
  'jar-not-used': ({ kind }) => ({
    cause: kind,
    message:
      'Skep cannot run Java, so the JAR is not used. The JSON, CSV, Regex and MultiDelimit SerDes are built in.',
  }),
  'resource-missing': ({ kind, path }) => ({
    cause: kind,
    message: `${path} does not exist on the local disk. Hive would stop here.`,
  }),
  'java-function': ({ kind, name, className }) => ({
    cause: kind,
    message: `Skep cannot run the Java class ${className}, so ${name} is listed but cannot be called. A macro or a function in JavaScript can do its job: see UDFs.`,
  }),
  'statement-skipped': ({ kind, feature }) => ({
    cause: kind,
    message: `${feature} was skipped. Skep has no locks, roles or privileges: every user may use every table.`,
  }),
};
