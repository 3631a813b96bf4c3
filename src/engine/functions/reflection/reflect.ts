import { convertsImplicitly } from '../../types/coercion.ts';
import { executionError } from '../../types/error.ts';
import { plainPrinterFor } from '../../types/print.ts';
import { STRING, typeName } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { type Implementation, scalar } from '../define.ts';
import { type Argument, ArgumentError, type BoundCall, type CallContext } from '../definition.ts';
import { constant, primitive, repeated, text, WRONG_ARGUMENTS } from '../parameters.ts';
import { JAVA_CLASSES, type Method } from './methods.ts';
import { methodsOf } from './value-methods.ts';

function findMethod(methods: readonly Method[], name: string, args: readonly Argument[]): Method | undefined {
  return methods.find(
    (each) =>
      each.name === name &&
      each.parameters.length === args.length &&
      args.every(({ type }, i) => convertsImplicitly(type, each.parameters[i]!)),
  );
}

function namesOf(methods: readonly Method[]): string {
  return [...new Set(methods.map((method) => method.name))].join(', ');
}

function callOf(name: string, args: readonly Argument[]): string {
  return `${name}(${args.map(({ type }) => typeName(type)).join(', ')})`;
}

/** Hive looks for the method only when a row calls it, so a wrong one may stand in a branch that no row takes. */
function bindMissing(className: string, name: string, args: readonly Argument[]): Implementation<BoundCall> {
  const known = JAVA_CLASSES.get(className);
  const offer = known
    ? `Of this class it has ${namesOf(known)}.`
    : `It has some methods of ${[...JAVA_CLASSES.keys()].join(', ')}.`;
  const call = `${className}.${callOf(name, args)}`;
  return {
    returns: STRING,
    takesNulls: true,
    body() {
      throw executionError(`UDFReflect cannot find ${call}`, {
        explanation: `Skep cannot run Java. ${offer}`,
      });
    },
  };
}

function bindMethod(
  [owner, named, ...args]: readonly Argument[],
  context: CallContext,
): Implementation<BoundCall> {
  const [className, name] = [owner!.constant as string, named!.constant as string];
  const method = findMethod(JAVA_CLASSES.get(className) ?? [], name, args);
  if (!method) return bindMissing(className, name, args);
  const [run, print] = [method.prepare(context), plainPrinterFor(method.returns)];
  return {
    parameters: [STRING, STRING, ...method.parameters],
    returns: STRING,
    volatile: args.length === 0,
    body(_className: string, _name: string, ...values: never[]): Value {
      const result = run(...values);
      return result === null ? null : print(result);
    },
  };
}

function bindValueMethod(
  [target, named, ...args]: readonly Argument[],
  context: CallContext,
): Implementation<BoundCall> {
  const [{ type }, name] = [target!, named!.constant as string];
  const methods = methodsOf(type);
  const method = findMethod(methods, name, args);
  // In Java, a value equals none of another type.
  if (!method || (name === 'equals' && args[0]!.type.kind !== type.kind)) {
    const offer = methods.length > 0 ? `it has ${namesOf(methods)}` : 'it has none';
    const problem = `Skep cannot run Java, and lacks ${callOf(name, args)}. Of the methods of ${typeName(type).toUpperCase()} ${offer}`;
    throw new ArgumentError(WRONG_ARGUMENTS, problem, 1);
  }
  const run = method.prepare(context);
  return {
    parameters: [type, STRING, ...method.parameters],
    returns: method.returns,
    body: (value: never, _name: string, ...values: never[]) => run(value, ...values),
  };
}

export const reflection = [
  scalar({
    usage: 'reflect(class, method, argument, ...)',
    aliases: ['java_method'],
    description: `The result of a static Java method, as text; NULL if it fails. Skep runs no Java, but has the much used methods of ${[...JAVA_CLASSES.keys()].map((name) => name.split('.').at(-1)).join(', ')}.`,
    example: ["reflect('java.net.URLDecoder', 'decode', 'queen+b%C3%A9e', 'UTF-8')", 'queen bée'],
    takes: [constant(text), constant(text), repeated(primitive)],
    bind: bindMethod,
  }),
  scalar({
    usage: 'reflect2(value, method, argument, ...)',
    description:
      "The result of a Java method of the value, in the method's own type. Skep has the much used methods of String, and of the numbers other than DECIMAL.",
    example: ["reflect2('queen bee', 'lastIndexOf', 'e')", '8'],
    takes: [primitive, constant(text), repeated(primitive)],
    bind: bindValueMethod,
  }),
];
