import type { TextRole } from '../functions/definition.ts';
import type { Expression } from '../plan/expression.ts';
import type { CallNode, CaseNode, JoinSource, Select } from '../syntax/tree/query.ts';
import type { Span } from '../types/error.ts';
import type { Field, HiveType } from '../types/type.ts';
import type { Exact, Value } from '../types/value.ts';
import type { Scope } from './scope.ts';

/** A text constant, and the type that it is read as. */
export interface ConstantRead {
  readonly kind: 'constant';
  readonly text: string;
  readonly type: HiveType;
  /** Hive made NULL of it, with no CAST written. */
  readonly isNull?: boolean;
  readonly role?: TextRole;
  readonly span?: Span;
}

/** What Hive 1, 2 or 4 accepts in a query, and Hive 3.1 does not. */
type NotInHive3 = { readonly kind: 'not-in-hive-3'; readonly span: Span } & (
  | {
      readonly feature:
        | 'anti-join'
        | 'join-with-lateral-view'
        | 'lateral-view-after-join'
        | 'qualify'
        | 'distinct-with-group-by'
        | 'in-with-several-columns';
    }
  | { readonly feature: 'database-before-column' | 'key-not-selected'; readonly name: string }
  | { readonly feature: 'ambiguous-sort-key'; readonly name: string; readonly table: string }
  | { readonly feature: 'union-of-unlike-types'; readonly types: readonly [HiveType, HiveType] }
);

/** What the analyser tells of a query. `notes/` decides what is a surprise. */
export type AnalysisFact =
  | ConstantRead
  | NotInHive3
  /** A cast or an operator whose arguments are all constants. */
  | { readonly kind: 'folded'; readonly expression: Expression }
  | { readonly kind: 'bigint-compared-as-double'; readonly value: Exact }
  | { readonly kind: 'extreme-as-double'; readonly name: string; readonly value: Value }
  | { readonly kind: 'call'; readonly node: CallNode }
  | { readonly kind: 'reversed-range'; readonly node: CallNode }
  | { readonly kind: 'case'; readonly node: CaseNode }
  | { readonly kind: 'join'; readonly node: JoinSource; readonly left: Scope; readonly right: Scope }
  | { readonly kind: 'select'; readonly node: Select; readonly scope: Scope }
  | { readonly kind: 'where'; readonly node: Select; readonly condition: Expression; readonly scope: Scope }
  | { readonly kind: 'sample-ignored'; readonly span: Span }
  | {
      readonly kind: 'insert';
      readonly selected: readonly Field[];
      readonly listed: readonly Field[];
      readonly span: Span;
    }
  /** Reported while the query runs, since only the data can tell. */
  | { readonly kind: 'subquery-gave-nulls'; readonly count: number; readonly span: Span };

/** A place where a text column is sorted, or compared by size. */
export interface TextOrdering {
  readonly column: number;
  readonly span: Span;
  /** The constants that it is compared with. */
  readonly limits: readonly string[];
}
