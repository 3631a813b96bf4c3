import type { Table } from '../metastore/model.ts';
import { columnsOf, type Plan } from '../plan/plan.ts';
import type { Query, With } from '../syntax/tree/query.ts';
import type { Field } from '../types/type.ts';
import { Analysis, type Clause, type CommonTableBinding } from './analysis.ts';
import type { AnalysisContext } from './context.ts';
import { analyzeExpression } from './expression.ts';
import type { TextOrdering } from './facts.ts';
import type { QueryPlan } from './query-plan.ts';
import { analyzeSelect } from './select.ts';
import { analyzeSetOperation } from './set-operations.ts';
import { checkPlanSize } from './sizes.ts';
import { analyzeValues } from './values.ts';
import { inLowerCase, isFetchOnly } from './stored-columns.ts';

export interface AnalyzedQuery {
  /** It puts out the result's columns, and no others. */
  readonly plan: Plan;
  /** Named as in a table or view made from the query: `a`, `_c1`. */
  readonly fields: readonly Field[];
  /** Named as in a result: `t.a`, `_c1`. */
  readonly resultFields: readonly Field[];
  /** The tables and views that it reads, those behind the views included. */
  readonly tables: readonly Table[];
  readonly textOrderings: readonly TextOrdering[];
}

export function startAnalysis(context: AnalysisContext): Analysis {
  return new Analysis(context, { query: analyzeNestedQuery, expression: analyzeExpression });
}

/** Resolves a query's names and types, or refuses it as Hive would. */
export function analyzeQuery(query: Query, context: AnalysisContext): AnalyzedQuery {
  const analysis = startAnalysis(context);
  const { plan, outputs } = analyzeNestedQuery(query, analysis);
  const columns = columnsOf(plan);
  const fields = outputs.map(({ name }, i) => ({ name, type: columns[i]!.type }));
  const showsTables = analysis.isOn('hive.resultset.use.unique.column.names');
  const keepsCase = isFetchOnly(plan);
  const resultFields = fields.map(({ name, type }, i) => {
    const { table } = outputs[i]!;
    return {
      name: table && showsTables ? `${table}.${name}` : name,
      type: keepsCase ? type : inLowerCase(type),
    };
  });
  const { tables, textOrderings } = analysis.surroundings.progress;
  return { plan, fields, resultFields, tables: [...tables], textOrderings };
}

/** `outer` is the clause that holds the query, if the query may use its columns. */
export function analyzeNestedQuery(query: Query, around: Analysis, outer?: Clause): QueryPlan {
  const analyzed = analyzeKind(query, around.nested(query.span), outer);
  around.checkLimit(analyzed.outputs.length, 'columns', query.span);
  checkPlanSize(analyzed.plan, query.span, around);
  return analyzed;
}

function analyzeKind(query: Query, analysis: Analysis, outer: Clause | undefined): QueryPlan {
  switch (query.kind) {
    case 'select':
      return analyzeSelect(query, analysis, outer);
    case 'set-operation':
      return analyzeSetOperation(query, analysis);
    case 'values':
      return analyzeValues(query, analysis);
    case 'with':
      return analyzeNestedQuery(query.query, withCommonTables(query, analysis), outer);
  }
}

/** The tables of one WITH see each other, in any order. One that is never used is never looked at. */
function withCommonTables({ tables }: With, analysis: Analysis): Analysis {
  const commonTables = new Map<string, CommonTableBinding>(analysis.surroundings.commonTables);
  const defined = new Set<string>();
  for (const definition of tables) {
    const { text, span } = definition.name;
    if (defined.has(text)) {
      throw analysis.error(`Ambiguous table alias '${text}'`, {
        code: 10008,
        span,
        explanation: `WITH defines ${text} twice.`,
      });
    }
    defined.add(text);
    commonTables.set(text, { definition, commonTables });
  }
  return analysis.with({ commonTables });
}
