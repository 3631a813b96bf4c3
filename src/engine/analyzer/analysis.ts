import type { Table } from '../metastore/model.ts';
import type { Expression } from '../plan/expression.ts';
import type { CommonTable } from '../syntax/tree/query.ts';
import { type HiveError, type HiveErrorDetails, semanticError, type Span } from '../types/error.ts';
import { isText } from '../types/type.ts';
import type { AnalysisContext } from './context.ts';
import type { AnalysisFact, TextOrdering } from './facts.ts';
import type { Scope } from './scope.ts';

/** Each is set well above what people write, and below what would overflow the stack. */
export const LIMITS = {
  /** Subqueries, views and WITH tables within one another. */
  queryDepth: 100,
  /** A view or a WITH table counts each time that it is used. */
  queries: 20_000,
  expressionDepth: 420,
  operations: 25_000,
  arguments: 10_000,
  typeDepth: 100,
  complexParts: 10_000,
  columns: 10_000,
  tablesInFrom: 200,
  subqueries: 200,
  planDepth: 600,
  groupingSets: 4096,
} as const;

const COUNTED: Record<keyof typeof LIMITS, string> = {
  queryDepth: 'queries within one another',
  queries: 'queries in a statement',
  expressionDepth: 'operations within one another',
  operations: 'operations in an expression, with its macros written out',
  arguments: 'arguments of a function, or terms of a sum',
  typeDepth: 'types within one another',
  complexParts: 'arrays, maps and structs in a type',
  columns: 'columns in a query',
  tablesInFrom: 'tables in one FROM',
  subqueries: 'subqueries in the expressions of a SELECT',
  planDepth: 'steps (joins, windows, filters and the like) one after another',
  groupingSets: 'grouping sets',
};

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
  readonly surroundings: Surroundings;

  constructor(context: AnalysisContext, surroundings?: Surroundings) {
    this.context = context;
    this.surroundings = surroundings ?? {
      commonTables: new Map(),
      expanding: [],
      enclosing: [],
      depth: 0,
      progress: { queries: 0, expressionDepth: 0, tables: new Set(), textOrderings: [] },
    };
  }

  with(changes: Partial<Surroundings>): Analysis {
    return new Analysis(this.context, { ...this.surroundings, ...changes });
  }

  /** For a query within this one. */
  nested(span: Span): Analysis {
    const { depth, progress } = this.surroundings;
    this.checkLimit(depth + 1, 'queryDepth', span);
    this.checkLimit(++progress.queries, 'queries', span);
    return this.with({ depth: depth + 1 });
  }

  /** For the stored text of a view or a macro, which sees no WITH table. */
  ofStoredText(text: string, database = this.context.database): Analysis {
    const { user, now, catalog, random, setting, report } = this.context;
    const context = { user, now, catalog, random, setting, report, text, database };
    return new Analysis(context, { ...this.surroundings, commonTables: new Map(), isStored: true });
  }

  isOn(setting: string): boolean {
    return this.context.setting(setting)?.toLowerCase() === 'true';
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
