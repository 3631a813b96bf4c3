// Checks for rows that leave a result although the query does not seem to ask for that.
import type { AnalysisFact } from '../../analyzer/facts.ts';
import type { Batch } from '../../columns/batch.ts';
import type { Vector } from '../../columns/vector.ts';
import { MISSING_VALUE } from '../../formats/sniffer/fields.ts';
import { idsOf, readsAny } from '../../plan/columns.ts';
import { allOf, conjunctsOf, isNull, isOperation } from '../../plan/conditions.ts';
import { argumentsOf, type Column, columnsIn, type Expression } from '../../plan/expression.ts';
import { keyOf } from '../../plan/identity.ts';
import { columnsOf, type Filter, type Generate, type Plan } from '../../plan/plan.ts';
import { expressionsOf, someOperator } from '../../plan/traverse.ts';
import type { ExpressionNode } from '../../syntax/tree/query.ts';
import type { Fix } from '../../types/error.ts';
import { BOOLEAN, isPrimitive } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { textAt, type Written } from '../context.ts';
import { writtenTerms } from '../queries/conditions.ts';
import type { Check, Hits } from './check.ts';
import { howMany, named, shortened, shownValue } from './hit-wording.ts';

const MOST_COLUMNS_SHOWN = 3;
/** Each term is checked against all the others. */
const MOST_TERMS = 50;

function hasNull(vector: Vector): boolean {
  switch (vector.kind) {
    case 'numeric':
    case 'int64':
      return vector.nulls !== null;
    case 'dictionary':
      return vector.codes.includes(0);
    case 'boxed':
      return vector.values.includes(null);
    case 'utf8':
      for (let row = 0; row < vector.length; row++) if (vector.ends[row]! < vector.starts[row]!) return true;
      return false;
  }
}

/** Whether a column that the value reads may be NULL in a batch of `input`. It copies no column. */
function nullSign(value: Expression, input: Plan): (batch: Batch) => boolean {
  const read = columnsIn([value]);
  const positions = columnsOf(input).flatMap(({ id }, at) => (read.has(id) ? [at] : []));
  return (batch) =>
    positions.some((at) => {
      const slot = batch.peek(at);
      if (slot.kind !== 'selection') return hasNull(slot);
      // A selection's source may be far longer than the batch, so only what costs nothing is asked of it.
      return slot.mayMiss || !('nulls' in slot.source) || slot.source.nulls !== null;
    });
}

/** Columns by which a reader can tell a row. */
function landmarks(input: Plan, value: Expression): Column[] {
  const read = columnsIn([value]);
  return columnsOf(input)
    .filter(({ id, name, type }) => !read.has(id) && !name.startsWith('_') && isPrimitive(type))
    .slice(0, MOST_COLUMNS_SHOWN);
}

function firstRow({ examples }: Hits, columns: readonly Column[]): string {
  const cells = columns.map((column, at) => `${column.name} = ${shownValue(examples[0]![at]!, column)}`);
  return cells.length > 0 ? ` The first has ${cells.join(', ')}.` : '';
}

/** The value, and what it must not be, of `<>`, NOT IN, NOT LIKE and the like. */
function exclusionOf(term: Expression): readonly Expression[] | undefined {
  const test = isOperation(term, 'not') ? term.args[0]! : undefined;
  const isMatch = test?.kind === 'call' && /^(r?like|regexp)$/.test(test.name);
  const negates = test && (isMatch || isOperation(test, 'in') || isOperation(test, '='));
  const operands = negates ? argumentsOf(test) : isOperation(term, '<>') ? term.args : [];
  const [value, ...others] = operands[0]?.kind === 'literal' ? operands.toReversed() : operands;
  // Whoever leaves out '', 'NA' or 0 wants the missing values gone, and a NULL in a list has a note of its own.
  const meansMissing = (other: Expression): boolean =>
    other.kind === 'literal' &&
    (typeof other.value === 'string'
      ? other.value.trim() === '' || MISSING_VALUE.test(other.value)
      : other.value === null || other.value === 0);
  return value && !others.some(meansMissing) ? [value, ...others] : undefined;
}

function writtenOperand(node: ExpressionNode): ExpressionNode | undefined {
  if (node.kind !== 'call') return undefined;
  if (node.name.text === 'not') return writtenOperand(node.args[0]!);
  return node.args.find(({ kind }) => kind !== 'string' && kind !== 'number');
}

export type WhereFact = AnalysisFact & { readonly kind: 'where' };

/** `town <> 'Ely'` drops the rows whose town is NULL too. Only rows that the other terms would keep are counted. */
export function exclusionChecks(filter: Filter, clauses: readonly WhereFact[], context: Written): Check[] {
  const terms = conjunctsOf(filter.condition);
  if (terms.length > MOST_TERMS) return [];
  return terms.flatMap((term): Check | [] => {
    const [value, ...excluded] = exclusionOf(term) ?? [];
    if (!value) return [];
    // The optimiser renames columns and copies terms, so a term is known by its constants, and then by its column's name.
    const namesakes = clauses
      .flatMap(({ node, condition }) => writtenTerms(node.where!, condition))
      .flatMap(([node, analyzed]) => {
        const [own, ...others] = exclusionOf(analyzed) ?? [];
        const isAlike = own && others.map(named).join() === excluded.map(named).join();
        return isAlike ? [{ node, own }] : [];
      });
    const written =
      namesakes.find(({ own }) => keyOf(own) === keyOf(value)) ??
      namesakes.find(({ own }) => named(own) === named(value));
    const operand = written && writtenOperand(written.node);
    if (!operand) return [];
    const read = columnsIn([value]);
    const others = terms.filter((other) => !exclusionOf(other) || !readsAny(other, read));
    const shown = landmarks(filter.input, value);
    const { span } = written.node;
    const [whole, name] = [textAt(span, context), textAt(operand.span, context)];
    const text = `(${whole} OR ${name} IS NULL)`;
    return {
      condition: allOf([isNull(value), ...others]),
      sign: nullSign(value, filter.input),
      shown,
      note: (hits) => ({
        cause: 'null-rows-dropped',
        message: `${shortened(whole)} also left out ${howMany(hits, 'row')} in which ${name} is NULL: NULL is neither equal to a value nor different from it.${firstRow(hits, shown)} To keep such rows, add OR ${name} IS NULL.`,
        span,
        fix: { kind: 'edit', label: 'Keep the NULL rows', span, text },
      }),
    };
  });
}

/** Whether the query is about the rows, and not only about the items: it neither picks nor groups by an item. */
function wantsRows({ input, columns }: Generate, root: Plan): boolean {
  const [items, own] = [new Set(columns.map(({ id }) => id)), idsOf(input)];
  const choosesBy = (plan: Plan): readonly Expression[] => {
    if (plan.kind === 'aggregate') return plan.keys.map(({ expression }) => expression);
    return plan.kind === 'filter' || plan.kind === 'join' ? expressionsOf(plan) : [];
  };
  const usesRow = (plan: Plan): boolean =>
    (plan.kind === 'project' || plan.kind === 'aggregate') &&
    idsOf(plan.input).has(columns[0]!.id) &&
    expressionsOf(plan).some((expression) => readsAny(expression, own));
  return (
    !someOperator(root, (plan) => choosesBy(plan).some((expression) => readsAny(expression, items))) &&
    (someOperator(root, usesRow) || columnsOf(root).some(({ id }) => own.has(id)))
  );
}

function isEmpty(collection: Value): boolean {
  return (
    collection === null || ((collection as Value[]).length ?? (collection as Map<Value, Value>).size) === 0
  );
}

/** A LATERAL VIEW without OUTER drops the rows whose array or map is NULL or empty. */
export function emptyCollectionChecks(plan: Generate, root: Plan, { text }: Written): Check[] {
  const [collection] = plan.args;
  if (plan.outer || !/^(explode|posexplode|inline)$/.test(plan.name) || !collection) return [];
  const views = [
    ...text.matchAll(new RegExp(`\\blateral\\s+view(?=\\s+${plan.name}\\s*\\(\\s*([\\w.]*))`, 'gi')),
  ];
  const maker = collection.kind === 'call' ? collection.name : undefined;
  if (views.length === 0 || maker === 'array' || maker === 'map' || !wantsRows(plan, root)) return [];
  const [view, another] =
    views.length === 1
      ? views
      : views.filter(([, name]) => name!.split('.').at(-1)!.toLowerCase() === named(collection));
  const span = view && !another ? { start: view.index, end: view.index + view[0].length } : undefined;
  const fix: Fix | undefined = span && {
    kind: 'edit',
    label: 'Keep them with OUTER',
    span,
    text: `${view![0]} OUTER`,
  };
  // `split` gives at least one piece of any text.
  const source = maker === 'split' ? argumentsOf(collection)[0]! : undefined;
  const shown = landmarks(plan.input, collection);
  return [
    {
      condition: source
        ? isNull(source)
        : {
            kind: 'call',
            name: 'is empty',
            args: [collection],
            type: BOOLEAN,
            takesNulls: true,
            body: isEmpty,
          },
      sign: source && nullSign(source, plan.input),
      shown,
      note: (hits) => ({
        cause: 'explode-dropped-rows',
        message: `${plan.name} left out ${howMany(hits, 'row')} in which ${named(collection)} is NULL or empty.${firstRow(hits, shown)} LATERAL VIEW OUTER keeps such rows, with NULL for the item.`,
        span,
        fix,
      }),
    },
  ];
}
