// Hive 4's clauses on a call. Each becomes further arguments, as it does in Hive.
import type { Span } from '../../types/error.ts';
import { parseError } from '../parse-error.ts';
import type { Input } from '../parser.ts';
import type {
  BooleanNode,
  CallNode,
  CastNode,
  ExpressionNode,
  OrderItem,
  StringNode,
} from '../tree/query.ts';
import { callOf } from './precedence.ts';

function flagNode(value: boolean | undefined, span: Span): ExpressionNode {
  return value === undefined ? { kind: 'null', span } : { kind: 'boolean', value, span };
}

/** `lag(x) IGNORE NULLS` is `lag(x, 1, NULL, true)`, and `last_value(x) IGNORE NULLS` is `last_value(x, true)`. */
export function withNullTreatment(
  plain: CallNode,
  skipsNulls: BooleanNode,
  { text, report }: Input,
): CallNode {
  const { span, value } = skipsNulls;
  const { name, args } = plain;
  const isNeighbour = name.text === 'lag' || name.text === 'lead';
  if (value && !isNeighbour && !/^(first|last)_value$/.test(name.text)) {
    const explanation = 'IGNORE NULLS goes with lag, lead, first_value and last_value.';
    throw parseError(text, span, `cannot ignore NULLs in '${name.written}'`, explanation);
  }
  report({ kind: 'not-in-hive-3', feature: value ? 'ignore-nulls' : 'respect-nulls', name: name.text, span });
  if (!value || args.length === 0) return plain;
  const defaults: ExpressionNode[] = isNeighbour
    ? [
        { kind: 'number', digits: '1', span },
        { kind: 'null', span },
      ]
    : [];
  return { ...plain, args: [...args, ...defaults.slice(args.length - 1), skipsNulls] };
}

const PERCENTILE = /^percentile_(cont|disc)$/;
const HYPOTHETICAL = /^(rank|dense_rank|percent_rank|cume_dist)$/;

/**
 * `percentile_cont(f) WITHIN GROUP (ORDER BY x DESC)` is `percentile_cont(x, f, true)`. `rank(v) WITHIN GROUP
 * (ORDER BY x)` is the function `rank within group`, with four arguments for each key: v, x, DESC and NULLS FIRST.
 */
export function withinGroup(
  plain: CallNode,
  { keys, span }: { readonly keys: readonly OrderItem[]; readonly span: Span },
  { text, report }: Input,
): CallNode {
  const { name, args } = plain;
  const refuse = (explanation: string): never => {
    throw parseError(text, span, `cannot apply WITHIN GROUP to '${name.written}'`, explanation);
  };
  report({ kind: 'not-in-hive-3', feature: 'within-group', span });
  if (PERCENTILE.test(name.text)) {
    if (args.length !== 1 || keys.length !== 1)
      refuse(`Write ${name.text}(0.5) WITHIN GROUP (ORDER BY one column).`);
    return { ...plain, args: [keys[0]!.expression, args[0]!, flagNode(keys[0]!.descending, span)] };
  }
  if (!HYPOTHETICAL.test(name.text))
    refuse('It goes with percentile_cont, percentile_disc, rank, dense_rank, percent_rank and cume_dist.');
  if (args.length !== keys.length) refuse(`Give ${name.text} one value for each key of the ORDER BY.`);
  return {
    ...plain,
    name: { ...name, text: `${name.text} within group` },
    args: keys.flatMap(({ expression, descending, nulls }, at) => [
      args[at]!,
      expression,
      flagNode(descending, span),
      flagNode(nulls && nulls === 'first', span),
    ]),
  };
}

/** `CAST(x AS DATE FORMAT 'YYYY')` is the function `cast format` of x, the pattern and a NULL of that type. */
export function castWithFormat(cast: CastNode, format: StringNode, { report }: Input): CallNode {
  const { operand, span } = cast;
  report({ kind: 'not-in-hive-3', feature: 'cast-format', span: format.span });
  return callOf(
    { name: 'cast format', span },
    [operand, format, { ...cast, operand: { kind: 'null', span } }],
    span,
  );
}
