import type { FunctionDefinition } from '../../functions/definition.ts';
import { allFunctions, findFunction } from '../../functions/registry.ts';
import type { DescribeFunction } from '../../syntax/tree/show.ts';
import { typeName } from '../../types/type.ts';
import { findJavaFunction } from '../catalog.ts';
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
      ...allFunctions.flatMap(namesOf),
      ...session.macros.keys(),
      ...session.functions.keys(),
      ...permanent,
    ]),
  ];
}

export function runDescribeFunction(
  { name: { text: name }, extended }: DescribeFunction,
  { metastore, session }: StatementContext,
): Rows {
  const macro = session.macros.get(name);
  if (macro) {
    const parameters = macro.parameters.map((parameter) => `${parameter.name} ${typeName(parameter.type)}`);
    return lines('tab_name', [`${name}(${parameters.join(', ')}) - A macro for ${macro.body}`]);
  }
  const className = findJavaFunction(name, metastore, session);
  if (className)
    return lines('tab_name', [
      `There is no documentation for function '${name}'`,
      ...(extended ? [`Function class:${className}`] : []),
    ]);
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
