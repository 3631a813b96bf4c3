// What a parser can start from.
import { link, linked } from '../forward.ts';
import { optional, type Production, sequence } from '../production.ts';
import type { Statement } from '../tree/statement.ts';
import { accessors, expression, furtherSteps } from './expression.ts';
import {
  nestedAccessors,
  nestedExpression,
  nestedOrder,
  nestedPrimary,
  nestedQuery,
  nestedSteps,
  nestedWindow,
} from './nested.ts';
import { primary } from './primary.ts';
import { query } from './query.ts';
import { queryStatement, statement } from './statement.ts';
import { orderList, windowSpecification } from './window.ts';

const LINKS = [
  link(nestedQuery, query),
  link(nestedExpression, expression),
  link(nestedPrimary, primary),
  link(nestedAccessors, accessors()),
  link(nestedSteps, furtherSteps()),
  link(nestedOrder, orderList),
  link(nestedWindow, windowSpecification),
];

function whole(production: Production<Statement>): Production<Statement> {
  return linked(
    sequence({ statement: production }, optional(';')).map((found) => found.statement),
    LINKS,
  );
}

export const wholeStatement = whole(statement);
export const wholeQuery = whole(queryStatement);
export const wholeExpression = linked(expression, LINKS);
