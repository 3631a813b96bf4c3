import { convertsImplicitly } from '../../types/coercion.ts';
import { executionError } from '../../types/error.ts';
import { plainPrinterFor } from '../../types/print.ts';
import { STRING, typeName } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { type Implementation, scalar } from '../define.ts';
import type { Argument, BoundCall, CallContext } from '../definition.ts';
import { constant, primitive, repeated, text } from '../parameters.ts';
import { JAVA_CLASSES } from './methods.ts';

/** Hive looks for the method only when a row calls it, so a wrong one may stand in a branch that no row takes. */
function bindMissing(className: string, name: string, args: readonly Argument[]): Implementation<BoundCall> {
  const known = JAVA_CLASSES.get(className);
  const offer = known
    ? `Of this class it has ${[...new Set(known.map((method) => method.name))].join(', ')}.`
    : `It has some methods of ${[...JAVA_CLASSES.keys()].join(', ')}.`;
  const call = `${className}.${name}(${args.map(({ type }) => typeName(type)).join(', ')})`;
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
  const method = JAVA_CLASSES.get(className)?.find(
    (each) =>
      each.name === name &&
      each.parameters.length === args.length &&
      args.every(({ type }, i) => convertsImplicitly(type, each.parameters[i]!)),
  );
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

export const reflection = [
  scalar({
    usage: 'reflect(class, method, argument, ...)',
    aliases: ['java_method'],
    description: `The result of a static Java method, as text; NULL if it fails. Skep runs no Java, but has the much used methods of ${[...JAVA_CLASSES.keys()].map((name) => name.split('.').at(-1)).join(', ')}.`,
    example: ["reflect('java.net.URLDecoder', 'decode', 'queen+b%C3%A9e', 'UTF-8')", 'queen bée'],
    takes: [constant(text), constant(text), repeated(primitive)],
    bind: bindMethod,
  }),
];
