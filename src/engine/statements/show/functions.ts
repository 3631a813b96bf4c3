import type { FunctionDefinition } from '../../functions/definition.ts';
import { functionOfClass } from '../../functions/java-classes/classes.ts';
import { javaScriptFunction } from '../../functions/javascript/function.ts';
import { allFunctions, findFunction } from '../../functions/registry.ts';
import { usageOf } from '../../metastore/model.ts';
import type { DescribeFunction } from '../../syntax/tree/show.ts';
import { allUserFunctions, findJavaFunction } from '../catalog.ts';
import type { StatementContext } from '../context.ts';
import { lines, type Rows } from '../rows.ts';

function namesOf({ name, aliases = [] }: FunctionDefinition): string[] {
  return [name, ...aliases];
}

export function functionNames({ metastore, session }: StatementContext): string[] {
  const permanent = metastore
    .databaseNames()
    .flatMap((database) =>
      [...(metastore.findDatabase(database)!.functions?.keys() ?? [])].map((name) => `${database}.${name}`),
    );
  return [
    ...new Set([
      // A name with a space stands for syntax, such as CAST with FORMAT.
      ...allFunctions.flatMap(namesOf).filter((name) => !name.includes(' ')),
      ...allUserFunctions(metastore, session).map(({ database, name }) =>
        database ? `${database}.${name}` : name,
      ),
      ...session.functions.keys(),
      ...permanent,
    ]),
  ];
}

export function runDescribeFunction(
  { name: { text: name }, extended }: DescribeFunction,
  { catalog, metastore, session }: StatementContext,
): Rows {
  const own = catalog.findUserFunction(name, session.database)?.definition;
  if (own?.language === 'hiveql')
    return lines('tab_name', [`${usageOf(name, own)} - A macro for ${own.body}`]);
  if (own) {
    const { usage, description } = javaScriptFunction(name, own);
    return lines('tab_name', [`${usage} - ${description}`, ...(extended ? own.body.split('\n') : [])]);
  }
  const className = findJavaFunction(name, metastore, session);
  if (className) {
    const known = functionOfClass(className);
    return lines('tab_name', [
      known
        ? `${known.usage.replace(known.name, name)} - ${known.description}`
        : `There is no documentation for function '${name}'`,
      ...(extended ? [`Function class:${className}`] : []),
    ]);
  }
  const definition = findFunction(name);
  if (!definition) return lines('tab_name', [`Function '${name}' does not exist.`]);
  return lines('tab_name', [
    `${definition.usage} - ${definition.description}`,
    ...(extended ? details(definition, name) : []),
  ]);
}

function details(definition: FunctionDefinition, asked: string): string[] {
  const synonyms = namesOf(definition).filter((name) => name !== asked);
  const { query, result } = definition.example;
  return [
    ...(synonyms.length > 0 ? [`Synonyms: ${synonyms.join(', ')}`] : []),
    'Example:',
    `  > ${query};`,
    ...result.split('\n').map((line) => `  ${line}`),
    'Function type:BUILTIN',
  ];
}
