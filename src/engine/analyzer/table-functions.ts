import { newColumn } from '../plan/columns.ts';
import type { Expression } from '../plan/expression.ts';
import type { Generate, Plan } from '../plan/plan.ts';
import type { Name } from '../syntax/tree/name.ts';
import type { CallNode, Select, SelectItem } from '../syntax/tree/query.ts';
import type { HiveError } from '../types/error.ts';
import type { Analysis } from './analysis.ts';
import { bindFunction } from './binding.ts';
import { definitionOf, findDefinition } from './calls.ts';

function isTableFunction({ expression }: SelectItem, analysis: Analysis): boolean {
  return expression.kind === 'call' && findDefinition(expression, analysis)?.kind === 'table';
}

const OUT_OF_PLACE = [
  ['groupBy', 'GROUP BY', 10077],
  ['distributeBy', 'DISTRIBUTE BY', 10080],
  ['sortBy', 'SORT BY', 10078],
  ['clusterBy', 'CLUSTER BY', 10079],
] as const;

function checkClauses(node: Select, { span }: CallNode, analysis: Analysis): void {
  const explanation = `Put it after the table, LATERAL VIEW ${analysis.textOf(span)} v AS item, and select item.`;
  const refuse = (message: string, code: number): HiveError =>
    analysis.error(message, { code, span, explanation });
  if (node.distinct)
    throw refuse("UDTF's are not supported outside the SELECT clause, nor nested in expressions", 10081);
  for (const [key, words, code] of OUT_OF_PLACE)
    if (node[key]) throw refuse(`${words} is not supported with a UDTF in the SELECT clause`, code);
  if (node.from?.kind === 'lateral-view')
    throw refuse("UDTF's cannot be in a select expression when there is a lateral view", 10082);
}

/** The table function that a select list consists of, if it has one. */
export function selectedTableFunction(
  node: Select,
  analysis: Analysis,
): { call: CallNode; aliases: readonly Name[] } | undefined {
  const [first, second] = node.items;
  if (!first || !isTableFunction(first, analysis)) return undefined;
  const call = first.expression as CallNode;
  checkClauses(node, call, analysis);
  if (!second) return { call, aliases: first.aliases };
  throw analysis.error("Only a single expression in the SELECT clause is supported with UDTF's", {
    span: second.span,
    explanation: `To keep other columns, put it after the table: LATERAL VIEW ${analysis.textOf(call.span)} v AS item.`,
  });
}

/** Without `aliases`, the function names its own columns. */
export function generate(
  input: Plan,
  call: CallNode,
  given: readonly Expression[],
  aliases: readonly Name[],
  analysis: Analysis,
): Generate {
  const definition = definitionOf(call, analysis);
  const { name } = definition;
  if (definition.kind !== 'table') {
    throw analysis.error(`Invalid function '${name}' in LATERAL VIEW`, {
      span: call.span,
      explanation: `LATERAL VIEW needs a function that makes rows, such as explode. ${name} gives one value.`,
    });
  }
  const { bound, args } = bindFunction(definition, given, call, analysis);
  if (aliases.length > 0 && aliases.length !== bound.columns.length) {
    throw analysis.error(
      `The number of aliases supplied in the AS clause does not match the number of columns output by the UDTF expected ${bound.columns.length} aliases but got ${aliases.length}`,
      {
        code: 10083,
        span: aliases[0]!.span,
        explanation: `Here ${name} gives ${bound.columns.map((column) => column.name).join(', ')}.`,
      },
    );
  }
  const columns = bound.columns.map((column, i) =>
    newColumn(aliases[i]?.text ?? column.name.toLowerCase(), column.type),
  );
  return { kind: 'generate', input, name, args, bound, columns, outer: false };
}
