import { casterFor } from '../types/cast.ts';
import { type HiveType, typeName, VOID } from '../types/type.ts';
import {
  type AggregateFunction,
  type Argument,
  ArgumentError,
  type BoundAggregate,
  type BoundCall,
  type BoundOperator,
  type BoundTableFunction,
  type BoundWindow,
  type CallContext,
  type FunctionDefinition,
  type ScalarFunction,
  type TableFunction,
  type WindowFunction,
} from './definition.ts';
import { type Parameter, type Refusals, WRONG_ARGUMENTS, WRONG_COUNT, WRONG_TYPE } from './parameters.ts';

export interface Manual {
  /** Begins with the function's name, unless `name` is given. */
  readonly usage: string;
  readonly name?: string;
  readonly aliases?: readonly string[];
  readonly description: string;
  /** What follows SELECT, and the result. Aggregates and window functions read the rows of `SAMPLE`. */
  readonly example: readonly [selection: string, result: string];
}

/** A bound function, whose parameters are those that `takes` chose unless it says otherwise. */
export type Implementation<Bound> = Bound extends unknown
  ? Omit<Bound, 'parameters'> & { readonly parameters?: readonly HiveType[] }
  : never;

/** How a function is declared: with one implementation, or with a `bind` that picks one for the converted arguments. */
type Specification<Bound> = Manual & {
  readonly takes: readonly Parameter[];
  readonly refusals?: Refusals;
} & (
    | Implementation<Bound>
    | { readonly bind: (args: readonly Argument[], context: CallContext) => Implementation<Bound> }
  );

const SAMPLE = ' FROM (SELECT stack(4, 1, 3, 2, 5, 2, 7, 5, 9) AS (x, y)) t';

function checkCount(takes: readonly Parameter[], count: number, code?: number): void {
  const fewest = takes.filter((parameter) => !parameter.optional).length;
  if (count >= fewest && (count <= takes.length || takes.at(-1)?.repeated)) return;
  const message = `There are too ${count < fewest ? 'few' : 'many'} arguments`;
  throw new ArgumentError(code ?? (takes[0]?.legacy ? WRONG_ARGUMENTS : WRONG_COUNT), message);
}

function convert(parameter: Parameter, argument: Argument, position: number, code?: number): Argument {
  const type = parameter.accept(argument.type);
  const { constant } = argument;
  if (!type || (parameter.constant && constant === undefined)) {
    const problem = type
      ? 'a constant'
      : `${parameter.expects}, not ${typeName(argument.type).toUpperCase()}`;
    const usual = parameter.legacy ? WRONG_ARGUMENTS : WRONG_TYPE;
    throw new ArgumentError(code ?? usual, `Argument ${position + 1} must be ${problem}`, position);
  }
  if (constant === undefined) return { type };
  return { type, constant: constant === null ? null : casterFor(argument.type, type)(constant) };
}

function define<Bound>(
  specification: Specification<Bound>,
  from = '',
): Omit<FunctionDefinition, 'kind' | 'bind'> & {
  bind: (args: readonly Argument[], context: CallContext) => Bound;
} {
  const {
    usage,
    name = usage.slice(0, usage.indexOf('(')),
    aliases,
    description,
    example,
    takes,
    refusals,
    ...rest
  } = specification;
  return {
    name,
    aliases,
    usage,
    description,
    example: { query: `SELECT ${example[0]}${from}`, result: example[1] },
    bind(given, context) {
      checkCount(takes, given.length, refusals?.count);
      const args = given.map((argument, i) =>
        convert(takes[i] ?? takes.at(-1)!, argument, i, refusals?.type),
      );
      const implementation = 'bind' in specification ? specification.bind(args, context) : rest;
      return { parameters: typesOf(args), roles: takes.map(({ role }) => role), ...implementation } as Bound;
    },
  };
}

export function scalar(specification: Specification<BoundCall | BoundOperator>): ScalarFunction {
  return { kind: 'scalar', ...define<BoundCall | BoundOperator>(specification) };
}

export function aggregate(specification: Specification<BoundAggregate>): AggregateFunction {
  return { kind: 'aggregate', ...define<BoundAggregate>(specification, SAMPLE) };
}

export function windowFunction(specification: Specification<BoundWindow>): WindowFunction {
  return { kind: 'window', ...define<BoundWindow>(specification, SAMPLE) };
}

export function tableFunction(specification: Specification<BoundTableFunction>): TableFunction {
  return { kind: 'table', ...define<BoundTableFunction>(specification) };
}

export function typesOf(args: readonly Argument[]): HiveType[] {
  return args.map((argument) => argument.type);
}

/** The one type that `rule` finds for some of the arguments; all of them unless `isIncluded` chooses. */
export function unify(
  args: readonly Argument[],
  rule: (a: HiveType, b: HiveType) => HiveType | undefined,
  code: number,
  isIncluded: (position: number) => boolean = () => true,
): HiveType {
  return args.reduce<HiveType>((found, { type }, position) => {
    const unified = isIncluded(position) ? rule(found, type) : found;
    if (unified) return unified;
    const names = `${typeName(found)} and ${typeName(type)}`.toUpperCase().replace(' AND ', ' and ');
    throw new ArgumentError(code, `${names} have no type in common`, position);
  }, VOID);
}
