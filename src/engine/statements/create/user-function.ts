import { analyzeStandalone } from '../../analyzer/standalone.ts';
import { syntaxFaultOf } from '../../functions/javascript/function.ts';
import { canCross } from '../../functions/javascript/values.ts';
import { findFunction } from '../../functions/registry.ts';
import type { UserFunction } from '../../metastore/model.ts';
import { newColumn } from '../../plan/columns.ts';
import type { CreateUserFunction } from '../../syntax/tree/create.ts';
import { semanticError } from '../../types/error.ts';
import { typeName } from '../../types/type.ts';
import type { StatementContext } from '../context.ts';
import { requireDatabaseOf, resolveName } from '../lookup.ts';
import { fieldOf } from './columns.ts';

function checkedDefinition(statement: CreateUserFunction, context: StatementContext): UserFunction {
  const parameters = statement.parameters.map(fieldOf);
  if (new Set(parameters.map(({ name }) => name)).size < parameters.length) {
    throw semanticError('At least one parameter name was used more than once', { span: statement.name.span });
  }
  const { span } = statement.body;
  if (statement.kind === 'create-macro') {
    const columns = parameters.map(({ name, type }) => newColumn(name, type));
    analyzeStandalone(statement.body, columns, 'a macro', context);
    return { language: 'hiveql', parameters, body: context.text.slice(span.start, span.end) };
  }
  const foreign = [...parameters.map(({ type }) => type), statement.returns].find((type) => !canCross(type));
  if (foreign) {
    throw semanticError(`A function in JavaScript cannot take or return ${typeName(foreign)}`, {
      span: statement.name.span,
      explanation: 'Pass bytes as text, with base64() and unbase64().',
    });
  }
  const definition = {
    language: 'javascript' as const,
    // JavaScript minds the case of a name.
    parameters: statement.parameters.map(({ name, type }) => ({ name: name.written, type })),
    returns: statement.returns,
    body: statement.body.value,
  };
  const fault = syntaxFaultOf(definition, context);
  if (fault) throw semanticError(`Invalid JavaScript: ${fault}`, { span });
  return definition;
}

/** As in Hive, a temporary one replaces its namesake, and a temporary macro may hide a built-in function. */
export function runCreateUserFunction(statement: CreateUserFunction, context: StatementContext): void {
  const { name } = resolveName(statement.name, context);
  const { span } = statement.name;
  const isHives = statement.temporary && statement.kind === 'create-macro';
  if (!isHives && findFunction(name)) {
    throw semanticError(`${name} is a built-in function`, { span, explanation: 'Choose another name.' });
  }
  if (statement.temporary && statement.name.database) {
    throw semanticError('Temporary function cannot be created with a qualified name.', { span });
  }
  const definition = checkedDefinition(statement, context);
  if (!isHives) {
    const feature = statement.kind === 'create-macro' ? 'lasting-macro' : 'javascript-function';
    context.report({ kind: 'not-in-hive-3', feature });
  }
  if (statement.temporary) {
    context.session.userFunctions = new Map(context.session.userFunctions).set(name, definition);
    return;
  }
  const database = requireDatabaseOf(statement.name, context);
  if (database.userFunctions?.has(name) && !statement.orReplace) {
    throw semanticError(`Function ${name} already exists`, {
      span,
      explanation: 'CREATE OR REPLACE changes it.',
    });
  }
  context.metastore.putDatabase({
    ...database,
    userFunctions: new Map(database.userFunctions).set(name, definition),
  });
}
