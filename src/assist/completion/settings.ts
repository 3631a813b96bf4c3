import { findSetting, SETTING_DEFINITIONS } from '../../engine/catalog.ts';
import { describeSetting } from '../manual.ts';
import type { ScriptState } from '../script-state.ts';
import type { Completion, Suggestion } from './suggestion.ts';

function valuesOf(key: string): readonly string[] {
  // Hive takes any text here, and reads all but nonstrict as strict.
  if (key === 'hive.exec.dynamic.partition.mode') return ['nonstrict', 'strict'];
  const type = findSetting(key)?.type;
  return type === 'boolean' ? ['true', 'false'] : typeof type === 'object' ? type : [];
}

/** Nothing unless the text ends within the key or the value of a SET. */
export function completeSetting(before: string, state: ScriptState): Completion | undefined {
  const [, key, value] = /^(?:re)?set\s+([^\s=]*)(?:\s*=\s*(.*))?$/is.exec(before) ?? [];
  if (key === undefined) return undefined;
  const suggestions: Suggestion[] =
    value === undefined
      ? SETTING_DEFINITIONS.map((definition) => ({
          kind: 'setting',
          label: definition.key,
          description: describeSetting(definition, state),
        }))
      : valuesOf(key).map((label) => ({ kind: 'value', label }));
  return { start: before.length - (value ?? key).length, suggestions };
}

/** Nothing unless the text ends within `${`. */
export function completeVariable(before: string, { session }: ScriptState): Completion | undefined {
  const typed = /\$\{([^}\s]*)$/.exec(before)?.[1];
  if (typed === undefined) return undefined;
  const settings = Array.from(session.settings, ([key, value]) => [`hiveconf:${key}`, value] as const);
  return {
    start: before.length - typed.length,
    suggestions: [...session.variables, ...settings].map(([label, detail]) => ({
      kind: 'setting',
      label,
      detail,
    })),
  };
}
