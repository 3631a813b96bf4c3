// What the editor says about functions and settings, taken from their definitions.
import { allUserFunctions, callName, type SettingDefinition, usageOf } from '../engine/catalog.ts';
import { families, type FoundFunction } from '../engine/language.ts';
import { typeName } from '../engine/values.ts';
import type { ScriptState } from './script-state.ts';

/** Plain text in turns with HiveQL. Users' names and comments are in it, so it is never markup. */
export type Description = readonly ({ readonly prose: string } | { readonly code: string })[];

export interface FunctionEntry {
  /** As it is called from the current database. */
  readonly name: string;
  readonly aliases: readonly string[];
  readonly family: string;
  readonly usage: string;
  readonly description: string;
  readonly example?: { readonly query: string; readonly result: string };
  /** It is written as a call, unlike an operator. */
  readonly isCalled: boolean;
}

const BUILT_IN: readonly FunctionEntry[] = [...families].flatMap(([family, definitions]) =>
  definitions.map(({ name, aliases = [], usage, description, example }) => ({
    name,
    aliases,
    family,
    usage,
    description,
    example,
    isCalled: /^\w+\(/.test(usage) && !name.includes(' '),
  })),
);

function entryOf(found: FoundFunction, current: string): FunctionEntry {
  const { database, definition } = found;
  const name = callName(found, current);
  return {
    name,
    aliases: database === current ? [`${database}.${name}`] : [],
    family: 'UDFs',
    usage: usageOf(name, definition),
    description:
      definition.language === 'hiveql'
        ? `A macro for ${definition.body}`
        : `A function in JavaScript that returns ${typeName(definition.returns)}.`,
    isCalled: true,
  };
}

/** The user's own come first. */
export function functionsOn({ metastore, session }: ScriptState): FunctionEntry[] {
  return [
    ...allUserFunctions(metastore, session).map((found) => entryOf(found, session.database)),
    ...BUILT_IN,
  ];
}

export function findEntry(written: string, state: ScriptState): FunctionEntry | undefined {
  const wanted = written.toLowerCase();
  return functionsOn(state).find(({ name, aliases }) => name === wanted || aliases.includes(wanted));
}

export function describeFunction({ usage, description, example }: FunctionEntry): Description {
  const shown = example && { code: `${example.query};\n${example.result.replace(/^/gm, '-- ')}` };
  return [{ code: usage }, { prose: description }, ...(shown ? [shown] : [])];
}

export function describeSetting(definition: SettingDefinition, { session }: ScriptState): Description {
  const { key, type, description } = definition;
  const choices = typeof type === 'string' ? '' : ` One of ${type.join(', ')}.`;
  return [
    { code: `${key}=${session.settings.get(key) ?? definition.default}` },
    { prose: `${description}${choices} The default is ${definition.default || 'empty'}.` },
  ];
}
