import { allColumns, type Constraint, qualifiedName, type Table } from '../../metastore/model.ts';
import type { ConstraintNode } from '../../syntax/tree/table.ts';
import { semanticError } from '../../types/error.ts';
import { sameType } from '../../types/type.ts';
import type { StatementContext } from '../context.ts';
import { ddlError } from '../errors.ts';
import { requireColumn, requireTable, resolveName } from '../lookup.ts';
import { constraintExpression, invalidConstraint } from './constraint-expression.ts';

const PREFIXES: Record<Constraint['kind'], string> = {
  'primary-key': 'pk',
  'foreign-key': 'fk',
  unique: 'uk',
  'not-null': 'nn',
  default: 'dc',
  check: 'ch',
};

export function withConstraints(
  table: Table,
  nodes: readonly ConstraintNode[],
  context: StatementContext,
): Table {
  // A foreign key may refer to a key of its own table that is declared after it.
  const ordered = nodes.toSorted(
    (a, b) => Number(a.kind === 'foreign-key') - Number(b.kind === 'foreign-key'),
  );
  return ordered.reduce(
    (before, node) => ({
      ...before,
      constraints: [
        ...(before.constraints ?? []).filter((old) => !isReplaced(old, node)),
        constraintOf(node, before, context),
      ],
    }),
    table,
  );
}

/** A column has one default. */
function isReplaced({ kind, columns }: Constraint, by: ConstraintNode): boolean {
  return kind === 'default' && by.kind === 'default' && columns[0] === by.columns[0]!.text;
}

function constraintOf(node: ConstraintNode, table: Table, context: StatementContext): Constraint {
  const columns = node.columns.map((name) => requireColumn(name, allColumns(table)).name);
  const enabled = isEnforced(node, table, context);
  const common = { name: nameOf(node, table, context), columns, enabled, rely: node.rely ?? enabled };
  switch (node.kind) {
    case 'foreign-key':
      return { ...common, kind: node.kind, ...parentOf(node, table, context) };
    case 'default':
    case 'check':
      return { ...common, kind: node.kind, expression: constraintExpression(node, table, context) };
    default:
      if (node.kind === 'primary-key' && table.constraints?.some(({ kind }) => kind === 'primary-key')) {
        throw semanticError('Cannot have multiple primary keys', {
          span: node.span,
          explanation: 'For a key of several columns, write PRIMARY KEY (a, b) after the last column.',
        });
      }
      return { ...common, kind: node.kind };
  }
}

function isEnforced(node: ConstraintNode, table: Table, context: StatementContext): boolean {
  if (node.validate)
    throw invalidConstraint('VALIDATE feature not supported yet. Please use NOVALIDATE instead.', node);
  if (node.enable === false) return false;
  if (node.kind === 'primary-key' || node.kind === 'foreign-key' || node.kind === 'unique') {
    if (node.enable) {
      throw invalidConstraint(
        'ENABLE/ENFORCED feature not supported yet. Please use DISABLE/NOT ENFORCED instead.',
        node,
      );
    }
    context.report({ kind: 'not-in-hive-3', feature: 'key-without-disable', span: node.span });
    return false;
  }
  if (table.kind === 'external') {
    throw invalidConstraint('Constraints are disallowed with External tables. Only RELY is allowed.', node);
  }
  if (node.columns.some(({ text }) => table.partitionColumns.some(({ name }) => name === text))) {
    throw invalidConstraint(
      'NOT NULL,DEFAULT and CHECK Constraints are not allowed with partition columns.',
      node,
    );
  }
  return true;
}

function nameOf({ name, kind }: ConstraintNode, table: Table, { now }: StatementContext): string {
  const taken = table.constraints ?? [];
  if (!name) return `${PREFIXES[kind]}_${table.name}_${now}_${taken.length}`;
  if (!taken.some((constraint) => constraint.name === name.text)) return name.text;
  throw ddlError(`InvalidObjectException(message:Constraint name already exists: ${name.text})`, {
    span: name.span,
  });
}

function parentOf(
  node: ConstraintNode & { kind: 'foreign-key' },
  table: Table,
  context: StatementContext,
): { parent: string; parentColumns: string[] } {
  const name = qualifiedName(resolveName(node.parent, context));
  const parent = name === qualifiedName(table) ? table : requireTable(node.parent, context);
  if (node.parentColumns.length !== node.columns.length) {
    throw semanticError(
      'Invalid Foreign Key syntax The number of foreign key columns should be same as number of parent key columns',
      {
        code: 10325,
        span: node.span,
      },
    );
  }
  const parentColumns = node.parentColumns.map((written, i) => {
    const column = requireColumn(written, allColumns(parent));
    if (sameType(column.type, requireColumn(node.columns[i]!, allColumns(table)).type)) return column.name;
    throw ddlError(
      `MetaException(message:Foreign key column ${node.columns[i]!.text} and parent column ${column.name} differ in type)`,
      {
        span: written.span,
      },
    );
  });
  return { parent: name, parentColumns };
}
