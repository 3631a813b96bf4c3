import type { AggregateFunction, WindowFunction } from '../functions/definition.ts';
import type { Table } from '../metastore/model.ts';
import type { Column, Expression } from '../plan/expression.ts';
import type {
  CallNode,
  ColumnNode,
  CommonTable,
  ExpressionNode,
  FieldNode,
  InSubqueryNode,
  Query,
  SelectItem,
  StarNode,
  SubqueryNode,
  WindowSpecification,
} from '../syntax/tree/query.ts';
import { type HiveError, type HiveErrorDetails, semanticError, type Span } from '../types/error.ts';
import { inZone } from '../types/instant.ts';
import { type HiveType, isText } from '../types/type.ts';
import type { AnalysisContext } from './context.ts';
import type { AnalysisFact, TextOrdering } from './facts.ts';
import { COUNTED, LIMITS } from './limits.ts';
import type { QueryPlan } from './query-plan.ts';
import type { Scope } from './scope.ts';

/** A table that WITH defines, and those that its query can use. */
export interface CommonTableBinding {
  readonly definition: CommonTable;
  readonly commonTables: ReadonlyMap<string, CommonTableBinding>;
}

/** Shared by all parts of one statement. */
interface Progress {
  queries: number;
  expressionDepth: number;
  readonly tables: Set<Table>;
  readonly textOrderings: TextOrdering[];
}

/** The analysers of queries and of expressions, which call each other. They are passed in to avoid an import circle. */
export interface Analyzers {
  readonly query: (query: Query, around: Analysis, outer?: Clause) => QueryPlan;
  readonly expression: (node: ExpressionNode, clause: Clause) => Expression;
}

interface Surroundings {
  readonly commonTables: ReadonlyMap<string, CommonTableBinding>;
  /** The WITH tables and views that are being expanded, outermost first. */
  readonly expanding: readonly (CommonTable | Table)[];
  /** The scopes of the queries that hold this one in an expression. They explain a name that is out of reach. */
  readonly enclosing: readonly Scope[];
  readonly depth: number;
  /** The text is a view's or a macro's, not the statement's, so it earns no notes. */
  readonly isStored?: boolean;
  readonly progress: Progress;
}

/** The analysis of a statement, as seen from one of its queries. */
export class Analysis {
  readonly context: AnalysisContext;
  readonly descend: Analyzers;
  readonly surroundings: Surroundings;

  constructor(context: AnalysisContext, descend: Analyzers, surroundings?: Surroundings) {
    this.context = context;
    this.descend = descend;
    this.surroundings = surroundings ?? {
      commonTables: new Map(),
      expanding: [],
      enclosing: [],
      depth: 0,
      progress: { queries: 0, expressionDepth: 0, tables: new Set(), textOrderings: [] },
    };
  }

  with(changes: Partial<Surroundings>): Analysis {
    return new Analysis(this.context, this.descend, { ...this.surroundings, ...changes });
  }

  /** The analysis of a query nested in this one. */
  nested(span: Span): Analysis {
    const { depth, progress } = this.surroundings;
    this.checkLimit(depth + 1, 'queryDepth', span);
    this.checkLimit(++progress.queries, 'queries', span);
    return this.with({ depth: depth + 1 });
  }

  /** For the stored text of a view or a macro, which sees no WITH table. */
  ofStoredText(text: string, database = this.context.database): Analysis {
    const { user, now, timeZone, catalog, random, setting, linesOf, rowNumbering, report } = this.context;
    const context = {
      user,
      now,
      timeZone,
      catalog,
      random,
      setting,
      linesOf,
      rowNumbering,
      report,
      text,
      database,
    };
    return new Analysis(context, this.descend, {
      ...this.surroundings,
      commonTables: new Map(),
      isStored: true,
    });
  }

  isOn(setting: string): boolean {
    return this.context.setting(setting)?.toLowerCase() === 'true';
  }

  /** A type that a statement or a table declares, as this session sees it. */
  inZone(type: HiveType): HiveType {
    return inZone(type, this.context.timeZone);
  }

  textOf(span: Span): string {
    return this.context.text.slice(span.start, span.end);
  }

  error(message: string, details: HiveErrorDetails): HiveError {
    return semanticError(message, { ...details, text: this.context.text });
  }

  checkLimit(count: number, limit: keyof typeof LIMITS, span: Span): void {
    if (count <= LIMITS[limit]) return;
    throw this.error('The statement is too large', {
      span,
      explanation: `Skep allows at most ${LIMITS[limit].toLocaleString('en')} ${COUNTED[limit]}.`,
    });
  }

  report(fact: AnalysisFact): void {
    if (!this.surroundings.isStored) this.context.report(fact);
  }

  /** Remembers where a value is sorted, or compared by size with `others`, if it is a column of text. */
  recordOrdering(value: Expression, span: Span, others: readonly Expression[] = []): void {
    const { isStored, progress } = this.surroundings;
    if (isStored || value.kind !== 'column' || ![value, ...others].every(({ type }) => isText(type))) return;
    const limits = others.flatMap((other) =>
      other.kind === 'literal' && other.value !== null ? [other.value as string] : [],
    );
    progress.textOrderings.push({ column: value.id, span, limits });
  }
}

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
  /** Collectors of aggregates, window functions and subqueries. Each is present only if the clause may hold them. */
  readonly grouping?: AggregateCollector;
  readonly windows?: WindowCollector;
  readonly subqueries?: SubqueryCollector;
}

export type ColumnUse = ColumnNode | FieldNode | StarNode;

/** See `Grouping`. */
export interface AggregateCollector {
  readonly id?: Column;
  readonly isActive: boolean;
  keeps(column: Column): boolean;
  use(column: Column, node: ColumnUse): Column;
  add(definition: AggregateFunction, node: CallNode, clause: Clause): Column;
  regroup(expression: Expression): Expression;
  groupingBits(node: CallNode, clause: Clause): Expression;
}

/** See `Windows`. */
export interface WindowCollector {
  add(
    definition: AggregateFunction | WindowFunction,
    node: CallNode,
    over: WindowSpecification,
    clause: Clause,
  ): Column;
}

/** See `Subqueries`. */
export interface SubqueryCollector {
  add(node: SubqueryNode | InSubqueryNode, clause: Clause): Column;
}
