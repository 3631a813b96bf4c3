import { comparedExactly, comparedPositions } from './exact-comparison.ts';
import {
  type Argument,
  ArgumentError,
  type CallContext,
  type FunctionDefinition,
  type ScalarFunction,
  type Signature,
} from '../functions/definition.ts';
import { picksAsDouble } from '../functions/operators/exact-comparison.ts';
import { bindWithOrigin } from '../functions/origins.ts';
import { findFunction } from '../functions/registry.ts';
import { type Expression, operation } from '../plan/expression.ts';
import type { Spanned } from '../syntax/tree/name.ts';
import type { HiveType } from '../types/type.ts';
import type { Exact } from '../types/value.ts';
import type { Analysis } from './analysis.ts';
import { castTo, folded, withOwnDigits } from './fold.ts';

/** Where a call and its arguments are written. */
export interface CallSite extends Spanned {
  readonly args?: readonly Spanned[];
}

type Bindable<Bound> = Pick<FunctionDefinition, 'name' | 'usage'> & {
  readonly bind: (args: readonly Argument[], context: CallContext) => Bound;
};

const ARGUMENT_FAULTS = new Map([
  [10014, 'Wrong arguments'],
  [10015, 'Arguments length mismatch'],
  [10016, 'Argument type mismatch'],
]);

function asArgument(expression: Expression): Argument {
  const { type } = expression;
  return expression.kind === 'literal' ? { type, constant: expression.value } : { type };
}

function converted(argument: Expression, type: HiveType, { conversion }: Signature): Expression {
  return conversion
    ? folded({ kind: 'call', ...conversion, args: [argument], type })
    : castTo(argument, type);
}

/** The form of a function that fits the arguments, and the arguments cast to its parameters. */
export function bindFunction<Bound extends Signature>(
  definition: Bindable<Bound>,
  args: readonly Expression[],
  site: CallSite,
  analysis: Analysis,
): { bound: Bound; args: Expression[] } {
  try {
    const operands = comparedExactly(definition.name, args);
    const bound = bindWithOrigin(definition, operands.map(asArgument), analysis.context);
    const read = operands.map((argument, i) =>
      converted(argument, analysis.inZone(bound.parameters[i]!), bound),
    );
    for (const at of comparedPositions(definition.name, args)) {
      const given = args[at]!;
      if (given.kind === 'literal' && given.type.kind === 'bigint' && read[at]!.type.kind === 'double')
        analysis.report({ kind: 'bigint-compared-as-double', value: given.value as Exact });
    }
    for (const [at, given] of args.entries()) {
      if (given.kind === 'literal' && picksAsDouble(definition.name, given.type, read[at]!.type))
        analysis.report({ kind: 'extreme-as-double', name: definition.name, value: given.value });
    }
    for (const [i, given] of args.entries()) {
      if (given.kind !== 'literal' || typeof given.value !== 'string') continue;
      const value = read[i]!;
      analysis.report({
        kind: 'constant',
        text: given.value,
        type: value.type,
        isNull: given.type.kind === 'string' && value.kind === 'literal' && value.value === null,
        role: bound.roles?.[i],
        span: site.args?.[i]?.span,
      });
    }
    return { bound, args: read };
  } catch (error) {
    if (!(error instanceof ArgumentError)) throw error;
    const { span } = site.args?.[error.position ?? -1] ?? site;
    const fault = ARGUMENT_FAULTS.get(error.code) ?? 'Wrong arguments';
    throw analysis.error(`${fault} '${analysis.textOf(span).slice(0, 80)}': ${error.message}`, {
      code: error.code,
      span,
      explanation: `It is written ${definition.usage}.`,
    });
  }
}

/** As `folded`, for an expression that the statement spells out. No row will compute it, so it is reported. */
export function foldedOpenly(expression: Expression, analysis: Analysis): Expression {
  const result = folded(expression);
  if (result !== expression) analysis.report({ kind: 'folded', expression });
  return result;
}

export function applyScalar(
  definition: ScalarFunction,
  given: readonly Expression[],
  site: CallSite,
  analysis: Analysis,
): Expression {
  const { bound, args } = bindFunction(definition, given, site, analysis);
  if ('operator' in bound)
    return withOwnDigits(foldedOpenly(operation(bound.operator, args, bound.returns), analysis));
  analysis.checkLimit(args.length, 'arguments', site.span);
  const { returns, body, takesNulls, volatile, onBytes, onVector, resolution, onInt64, divides } = bound;
  const call: Expression = {
    kind: 'call',
    name: definition.name,
    args,
    type: analysis.inZone(returns),
    body,
    takesNulls,
    volatile,
    onBytes,
    onVector,
    resolution,
    onInt64,
    divides,
  };
  const result = folded(call);
  // Of the constant calls, only one that gives NULL can need a note.
  if (result.kind === 'literal' && result.value === null)
    analysis.report({ kind: 'folded', expression: call });
  return withOwnDigits(result);
}

/** For the functions and operators that the analyser itself calls on. */
export function builtIn<Kind extends FunctionDefinition['kind']>(
  name: string,
  kind: Kind,
): FunctionDefinition & { readonly kind: Kind } {
  const definition = findFunction(name);
  if (definition?.kind !== kind) throw new Error(`There is no ${kind} function ${name}.`);
  return definition as FunctionDefinition & { readonly kind: Kind };
}

export function applyBuiltIn(
  name: string,
  args: readonly Expression[],
  site: CallSite,
  analysis: Analysis,
): Expression {
  return applyScalar(builtIn(name, 'scalar'), args, site, analysis);
}
