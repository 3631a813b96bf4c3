import type {
  AggregateFunction,
  BoundAggregate,
  BoundWindow,
  WindowFunction,
} from '../functions/definition.ts';
import { newColumn } from '../plan/columns.ts';
import { type Column, columnsIn, type Expression } from '../plan/expression.ts';
import { keyOf } from '../plan/identity.ts';
import type { Frame, Plan, SortKey, Window, WindowCall } from '../plan/plan.ts';
import type { Spanned } from '../syntax/tree/name.ts';
import type { CallNode, OrderItem, Select, WindowSpecification } from '../syntax/tree/query.ts';
import { DOUBLE, isNumeric, isPointInTime, isText } from '../types/type.ts';
import type { Analysis, Clause, WindowCollector } from './analysis.ts';
import { bindFunction, builtIn } from './binding.ts';
import { analyzeAggregated } from './calls.ts';
import { analyzeExpression } from './expression.ts';
import { castTo } from './fold.ts';
import { suggesting } from './suggestions.ts';

const WHOLE_PARTITION: Frame = { unit: 'rows', start: -Infinity, end: Infinity };
const UP_TO_LAST_PEER: Frame = { unit: 'range', start: -Infinity, end: 0 };

/** NULL is the smallest value, unless the item or a setting says otherwise. */
export function sortKey(
  expression: Expression,
  { descending, nulls }: OrderItem,
  analysis: Analysis,
): SortKey {
  const nullsFirst = nulls ? nulls === 'first' : descending === analysis.isOn('hive.default.nulls.last');
  return { expression, descending, nullsFirst };
}

/** Numbers the rows within each partition, from 1, in the order that they come. */
export function numberRows(
  input: Plan,
  partitionBy: readonly Expression[],
  site: Spanned,
  analysis: Analysis,
): { plan: Plan; number: Column } {
  const { bound } = bindFunction(builtIn('row_number', 'window'), [], site, analysis);
  const number = newColumn('row_number', bound.returns);
  const call = {
    column: number,
    name: 'row_number',
    args: [],
    distinct: false,
    bound,
    frame: WHOLE_PARTITION,
  };
  return { plan: { kind: 'window', input, partitionBy, orderBy: [], calls: [call] }, number };
}

function frameOf(
  { frame, span }: WindowSpecification,
  orderBy: readonly SortKey[],
  analysis: Analysis,
): Frame {
  if (!frame) return orderBy.length > 0 ? UP_TO_LAST_PEER : WHOLE_PARTITION;
  const { unit, start, end } = frame;
  if (start > end || start === Infinity || end === -Infinity) {
    throw analysis.error('Window range invalid, start boundary is greater than end boundary', {
      span: frame.span,
      explanation:
        'A frame runs from an earlier row to a later one: PRECEDING, then CURRENT ROW, then FOLLOWING.',
    });
  }
  const isMeasured = unit === 'range' && [start, end].some((bound) => bound !== 0 && Number.isFinite(bound));
  if (!isMeasured) return { unit, start, end };
  if (orderBy.length > 1) {
    throw analysis.error('Range value based Window Frame can have only 1 Sort Key', {
      span,
      explanation: 'RANGE measures a distance in the sort key. To count rows, write ROWS.',
    });
  }
  const type = orderBy[0]?.expression.type;
  if (type && (isNumeric(type) || isPointInTime(type))) return { unit, start, end };
  // Hive measures no distance between texts: a bound with an amount stops at the row's peers.
  const atPeers = (bound: number): number => (Number.isFinite(bound) ? 0 : bound);
  return { unit, start: atPeers(start), end: atPeers(end) };
}

/** Over a window, unlike over a group, `avg` skips text that is no number. */
function textAsNumber(value: Expression): Expression {
  return isText(value.type) ? castTo(value, DOUBLE) : value;
}

interface Shape extends Pick<Window, 'partitionBy' | 'orderBy'> {
  readonly calls: Map<string, WindowCall>;
}

/** The window functions of one SELECT. Those that partition and order alike share an operator. */
export class Windows implements WindowCollector {
  private readonly definitions: Select['windows'];
  private readonly shapes = new Map<string, Shape>();
  /** For each call's column, how many windows must run before its own. */
  private readonly levels = new Map<number, number>();

  constructor(definitions: Select['windows']) {
    this.definitions = definitions;
  }

  add(
    definition: AggregateFunction | WindowFunction,
    node: CallNode,
    over: WindowSpecification,
    outer: Clause,
  ): Column {
    const clause = { ...outer, aliases: outer.windowAliases };
    const { analysis } = clause;
    const specification = this.complete(over, analysis, []);
    const partitionBy = specification.partitionBy.map((key) => analyzeExpression(key, clause));
    const orderBy = specification.orderBy.map((item) =>
      sortKey(analyzeExpression(item.expression, clause), item, analysis),
    );
    if (orderBy[0]) analysis.recordOrdering(orderBy[0].expression, specification.orderBy[0]!.expression.span);
    const frame = frameOf(specification, orderBy, analysis);
    const written = analyzeAggregated(node, { ...clause, enclosingWindow: specification });
    const given = definition.name === 'avg' ? written.map(textAsNumber) : written;
    const { bound, args } = bindFunction<BoundAggregate | BoundWindow>(definition, given, node, analysis);
    const { name } = definition;
    const distinct = node.distinct === true;
    const read = columnsIn([...args, ...partitionBy, ...orderBy.map(({ expression }) => expression)]);
    const level = Math.max(-1, ...Array.from(read.keys(), (id) => this.levels.get(id) ?? -1)) + 1;
    const { calls } = this.shapeFor(partitionBy, orderBy, level);
    const key = `${name} ${distinct} ${frame.unit} ${frame.start} ${frame.end} ${args.map(keyOf).join()}`;
    let call = calls.get(key);
    if (!call) {
      const column = newColumn(`${name}_window_${this.levels.size}`, bound.returns);
      call = { column, name, args, distinct, bound, frame };
      calls.set(key, call);
      this.levels.set(column.id, level);
    }
    return call.column;
  }

  /** `prepare` readies each operator's expressions and input. */
  build(input: Plan, prepare: (window: Window) => Window): Plan {
    const levelOf = ({ calls }: Shape): number => this.levels.get([...calls.values()][0]!.column.id)!;
    return [...this.shapes.values()]
      .sort((a, b) => levelOf(a) - levelOf(b))
      .reduce<Plan>(
        (plan, shape) => prepare({ kind: 'window', input: plan, ...shape, calls: [...shape.calls.values()] }),
        input,
      );
  }

  private shapeFor(partitionBy: readonly Expression[], orderBy: readonly SortKey[], level: number): Shape {
    const order = orderBy.map((key) => `${keyOf(key.expression)} ${key.descending} ${key.nullsFirst}`);
    const key = `${level} ${partitionBy.map(keyOf).join()} ordered ${order.join()}`;
    const shape = this.shapes.get(key) ?? { partitionBy, orderBy, calls: new Map() };
    this.shapes.set(key, shape);
    return shape;
  }

  /** Fills in what the specification leaves to the named window that it builds on. */
  private complete(
    specification: WindowSpecification,
    analysis: Analysis,
    within: readonly string[],
  ): WindowSpecification {
    const { base, span } = specification;
    if (!base) return specification;
    const [named, repeated] = this.definitions.filter(({ name }) => name.text === base.text);
    if (repeated)
      throw analysis.error(`Duplicate definition of window ${base.text} is not allowed.`, {
        span: repeated.name.span,
      });
    if (!named || within.includes(base.text)) {
      const names = this.definitions.map(({ name }) => name.text).filter((name) => name !== base.text);
      const problem = named
        ? `The window ${base.text} is defined by itself.`
        : `No WINDOW clause defines ${base.text}.`;
      throw analysis.error(
        `Window Spec=[Name='${base.text}'] refers to an unknown source`,
        suggesting(base, names, problem),
      );
    }
    const inherited = this.complete(named.specification, analysis, [...within, base.text]);
    return {
      span,
      partitionBy: (specification.partitionBy.length > 0 ? specification : inherited).partitionBy,
      orderBy: (specification.orderBy.length > 0 ? specification : inherited).orderBy,
      frame: specification.frame ?? inherited.frame,
    };
  }
}
