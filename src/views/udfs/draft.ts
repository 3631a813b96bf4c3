// A function as the form holds it, and the HiveQL that the form stands for.
import type { UserFunction } from '../../engine/catalog.ts';
import { type FoundFunction, quoteText, spelled } from '../../engine/language.ts';
import { typeName } from '../../engine/values.ts';

export interface Parameter {
  readonly name: string;
  readonly type: string;
}

export interface Draft {
  /** Absent for a temporary function. */
  readonly database?: string;
  readonly name: string;
  readonly language: UserFunction['language'];
  readonly parameters: readonly Parameter[];
  /** Of a function in JavaScript. A macro's follows from its body. */
  readonly returns: string;
  readonly body: string;
}

export const FIRST_BODIES = {
  javascript: "if (text === null) return null;\nreturn text.split(' ').reverse().join(' ');",
  hiveql: "concat(upper(text), '!')",
};

export function newDraft(database: string): Draft {
  const parameters = [{ name: 'text', type: 'string' }];
  return {
    database,
    name: '',
    language: 'javascript',
    parameters,
    returns: 'string',
    body: FIRST_BODIES.javascript,
  };
}

export function draftOf({ database, name, definition }: FoundFunction): Draft {
  const { language, parameters, body } = definition;
  return {
    database,
    name,
    language,
    parameters: parameters.map((parameter) => ({
      name: parameter.name,
      type: typeName(parameter.type),
    })),
    returns: language === 'javascript' ? typeName(definition.returns) : 'string',
    body: body.replace(/^\n|\n$/g, ''),
  };
}

/** `\{` reads as `{`, and keeps `${x}` from being taken for a variable. */
function literalOf(text: string): string {
  return quoteText(text).replaceAll('${', '$\\{');
}

/** The code starts on the line of its `$$`, so that an error names the line that the form shows. */
function codeOf(body: string): string {
  return body.includes('$$') ? literalOf(body) : `$$${body}\n$$`;
}

function fullName({ database, name }: Pick<Draft, 'database' | 'name'>): string {
  return database === undefined ? spelled(name.trim()) : `${spelled(database)}.${spelled(name.trim())}`;
}

function nounOf({ database, language }: Draft): string {
  return `${database === undefined ? 'TEMPORARY ' : ''}${language === 'hiveql' ? 'MACRO' : 'FUNCTION'}`;
}

export function createStatement(draft: Draft, replaces: boolean): string {
  const parameters = draft.parameters.map(({ name, type }) => `${spelled(name.trim())} ${type}`).join(', ');
  const head = `CREATE ${replaces ? 'OR REPLACE ' : ''}${nounOf(draft)} ${fullName(draft)}(${parameters})`;
  if (draft.language === 'hiveql') return `${head}\n${draft.body}`;
  return `${head}\nRETURNS ${draft.returns}\nLANGUAGE JAVASCRIPT AS ${codeOf(draft.body)}`;
}

export function dropStatement(draft: Draft): string {
  return `DROP ${nounOf(draft)} ${fullName(draft)}`;
}

export function isComplex({ type }: Parameter): boolean {
  return type.includes('<');
}

/** Selects the call, then its arguments as they were read. A simple one is typed bare, and a complex one as HiveQL. */
export function trialQuery(draft: Draft, samples: readonly string[]): string {
  const args = draft.parameters.map((parameter, i) => {
    const sample = samples[i];
    if (!sample) return 'NULL';
    return isComplex(parameter) ? sample : `CAST(${literalOf(sample)} AS ${parameter.type})`;
  });
  return `SELECT ${[`${fullName(draft)}(${args.join(', ')})`, ...args].join(', ')}`;
}
