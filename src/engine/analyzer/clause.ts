import type { Expression } from '../plan/expression.ts';
import type { WindowSpecification } from '../syntax/tree/expression.ts';
import type { SelectItem } from '../syntax/tree/query.ts';
import type { Analysis } from './analysis.ts';
import type { Grouping } from './grouping.ts';
import type { Scope } from './scope.ts';
import type { Subqueries } from './subqueries.ts';
import type { Windows } from './windows.ts';

/** Where an expression stands: the names that it sees, and what it may contain. */
export interface Clause {
  readonly analysis: Analysis;
  /** For messages: `WHERE`, `GROUP BY`. */
  readonly name: string;
  readonly scope: Scope;
  readonly isJoinCondition?: boolean;
  /** Names that come before those of the scope: select aliases, or a macro's parameters. */
  readonly aliases?: ReadonlyMap<string, Expression>;
  /** What takes the place of `aliases` within a window function. */
  readonly windowAliases?: ReadonlyMap<string, Expression>;
  /** Within the arguments of a window function, `lag` and `lead` need no OVER of their own. */
  readonly enclosingWindow?: WindowSpecification;
  /** The select list, whose aliases explain a name that is unknown here. */
  readonly selectList?: readonly SelectItem[];
  /** The clause that holds this subquery, if its columns may be used here. */
  readonly outer?: Clause;
  /** Each of these is there if the clause may hold such a thing, and collects them. */
  readonly grouping?: Grouping;
  readonly windows?: Windows;
  readonly subqueries?: Subqueries;
}
