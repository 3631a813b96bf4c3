import { analyzeStandalone } from '../../analyzer/standalone.ts';
import { spelled } from '../../analyzer/suggestions.ts';
import type { Table } from '../../metastore/model.ts';
import { newColumn } from '../../plan/columns.ts';
import { parseExpression } from '../../syntax/parse.ts';
import type { Name } from '../../syntax/tree/name.ts';
import type { ExpressionNode } from '../../syntax/tree/query.ts';
import type { ConstraintNode } from '../../syntax/tree/table.ts';
import { convertsImplicitly } from '../../types/coercion.ts';
import { type HiveError, semanticError } from '../../types/error.ts';
import { isNumeric, isPrimitive, isText, typeName } from '../../types/type.ts';
import type { StatementContext } from '../context.ts';
import { requireColumn } from '../lookup.ts';

export function invalidConstraint(reason: string, { span }: ConstraintNode): HiveError {
  return semanticError(`Invalid Constraint syntax ${reason}`, { code: 10326, span });
}

/** The text of a CHECK or a DEFAULT, once it is known to make sense. */
export function constraintExpression(
  node: ConstraintNode & { kind: 'check' | 'default' },
  table: Table,
  context: StatementContext,
): string {
  const text = context.text.slice(node.expression.span.start, node.expression.span.end);
  if (node.kind === 'check') {
    const columns = table.storage.columns.map(({ name, type }) => newColumn(name, type));
    const { type } = analyzeStandalone(node.expression, columns, 'a CHECK constraint', context);
    if (type.kind !== 'boolean')
      throw invalidConstraint(
        `Only boolean type is supported for CHECK constraint: ${text}. Found: ${typeName(type)}`,
        node,
      );
    return text;
  }
  const wanted = requireColumn(node.columns[0]!, table.storage.columns).type;
  const { type } = analyzeStandalone(node.expression, [], 'a DEFAULT', context);
  // Hive 3.1 wants the very type, so DEFAULT 0 fails on a BIGINT. Hive 4 converts, and so do we.
  const fits = isNumeric(wanted)
    ? isNumeric(type) || type.kind === 'void'
    : isText(wanted)
      ? isText(type) || type.kind === 'void'
      : convertsImplicitly(type, wanted);
  if (!fits || !isPrimitive(wanted)) {
    throw invalidConstraint(
      `Invalid type: ${typeName(type)} for default value: ${text}. Please make sure that the type is compatible with column type: ${typeName(wanted)}`,
      node,
    );
  }
  return text;
}

function columnsIn(part: unknown): Name[] {
  if (typeof part !== 'object' || part === null) return [];
  const node = part as ExpressionNode;
  return node.kind === 'column' ? [node.name] : Object.values(part).flatMap(columnsIn);
}

/** The columns that a CHECK reads, in the order written. */
export function columnsNamedIn(expression: string): Name[] {
  return columnsIn(parseExpression(expression)).sort((a, b) => a.span.start - b.span.start);
}

export function withColumnRenamed(expression: string, from: string, to: string): string {
  return columnsNamedIn(expression)
    .filter(({ text }) => text === from)
    .reduceRight(
      (text, { span }) => text.slice(0, span.start) + spelled(to) + text.slice(span.end),
      expression,
    );
}
