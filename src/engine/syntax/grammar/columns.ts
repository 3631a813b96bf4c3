import {
  after,
  choice,
  clause,
  list,
  many,
  node,
  oneOf,
  optional,
  parenthesized,
  type Production,
  rule,
  sequence,
} from '../production.ts';
import type { ColumnDefinition, ConstraintNode } from '../tree/table.ts';
import { expression } from './expression.ts';
import { text } from './literals.ts';
import { at } from './lookahead.ts';
import { name, nameList, qualifiedName } from './names.ts';
import { type } from './types.ts';

export const comment = clause('COMMENT', text);

export const column: Production<ColumnDefinition> = rule('column specification', () =>
  sequence({ name, type, comment }).map((found, { report }) => {
    if (/[.:]/.test(found.name.text)) {
      report({ kind: 'not-in-hive-3', feature: 'punctuated-column-name', span: found.name.span });
    }
    return found;
  }),
);

export const columnList = parenthesized(list(column));

const traits = sequence({
  enable: optional(oneOf({ ENABLE: true, ENFORCED: true, DISABLE: false })),
  unenforced: optional(oneOf({ 'NOT ENFORCED': false })),
  validate: optional(oneOf({ VALIDATE: true, NOVALIDATE: false })),
  rely: optional(oneOf({ RELY: true, NORELY: false })),
}).map(({ enable, unenforced, validate, rely }) => ({ enable: enable ?? unenforced, validate, rely }));

const references = sequence('REFERENCES', { parent: qualifiedName, parentColumns: nameList });

export const tableConstraint: Production<ConstraintNode> = rule('table constraint', () =>
  sequence(
    { name: clause('CONSTRAINT', name) },
    choice(
      node('primary-key', 'PRIMARY KEY', { columns: nameList }),
      node('unique', 'UNIQUE', { columns: nameList }),
      node('foreign-key', 'FOREIGN KEY', { columns: nameList }, references),
      node('check', 'CHECK', { expression }).map((check) => ({ ...check, columns: [] })),
    ),
    traits,
  ),
);

const columnConstraint = rule('column constraint', () =>
  sequence(
    { name: clause('CONSTRAINT', name) },
    choice(
      node('not-null', 'NOT NULL'),
      node('primary-key', 'PRIMARY KEY'),
      node('unique', 'UNIQUE'),
      node('foreign-key', references),
      node('default', { expression: after('DEFAULT', expression) }),
      node('check', { expression: after('CHECK', expression) }),
    ),
    traits,
  ),
);

interface Elements {
  readonly columns: readonly ColumnDefinition[];
  readonly constraints: readonly ConstraintNode[];
}

/** Hive wants the comment after the constraints; people write it on either side. */
export const constrainedColumn: Production<Pick<Elements, 'constraints'> & { column: ColumnDefinition }> =
  rule('column with constraints', () =>
    sequence({ column, constraints: many(columnConstraint), comment }).map((found) => ({
      column: { ...found.column, comment: found.comment ?? found.column.comment },
      constraints: found.constraints.map((constraint) => ({ ...constraint, columns: [found.column.name] })),
    })),
  );

export const tableElements: Production<Elements> = rule('column list', () => {
  const [named, keyed] = [at(1, 'CONSTRAINT'), at(2, 'KEY', '(')];
  const element = choice(
    tableConstraint
      .when((parser) => named(parser) || keyed(parser))
      .map((constraint): Elements => ({ columns: [], constraints: [constraint] })),
    constrainedColumn.map((found): Elements => ({ columns: [found.column], constraints: found.constraints })),
  );
  return parenthesized(list(element)).map((elements) => ({
    columns: elements.flatMap(({ columns }) => columns),
    constraints: elements.flatMap(({ constraints }) => constraints),
  }));
});
