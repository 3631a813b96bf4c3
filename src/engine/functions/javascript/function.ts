import { type UserFunction, usageOf } from '../../metastore/model.ts';
import { canCast } from '../../types/cast.ts';
import { executionError } from '../../types/error.ts';
import { nestedPrinterFor } from '../../types/print.ts';
import { type HiveType, typeName } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import {
  type Argument,
  ArgumentError,
  type BoundCall,
  type CallContext,
  type ScalarFunction,
} from '../definition.ts';
import { onDemand } from '../libraries.ts';
import type { Message, Program, Sandbox } from './sandbox.ts';
import { fromPlain, toPlain } from './values.ts';

type JavaScriptFunction = UserFunction & { readonly language: 'javascript' };

/** Code that makes a function volatile. Any other is taken to be deterministic, as Hive takes a Java UDF. */
const UNSTEADY = /\brandom\b|\bDate\s*(?:\.now|\(\s*\))|\bnew Date\b(?!\s*\()|\bglobalThis\b/;

const openSandbox = async (): Promise<Sandbox> => (await import('./sandbox.ts')).Sandbox.open();

let sandbox = onDemand(openSandbox);
let lastStatement: number | undefined;
const programs = new WeakMap<JavaScriptFunction, Program>();

/** Each statement starts with fresh globals, and after one that hit a limit, with a fresh sandbox. */
function sandboxFor({ now }: CallContext): Sandbox {
  if (now !== lastStatement) {
    if (sandbox().isSpent) sandbox = onDemand(openSandbox);
    sandbox().clear();
    lastStatement = now;
  }
  return sandbox();
}

function programOf(definition: JavaScriptFunction): Program {
  const { parameters, body } = definition;
  if (!programs.has(definition))
    programs.set(definition, { parameters: parameters.map(({ name }) => name), body });
  return programs.get(definition)!;
}

/** Why the code cannot be read, if it cannot. */
export function syntaxFaultOf(definition: JavaScriptFunction, context: CallContext): string | undefined {
  const current = sandboxFor(context);
  try {
    current.compile(programOf(definition));
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

function checkArguments(name: string, { parameters }: JavaScriptFunction, args: readonly Argument[]): void {
  if (args.length !== parameters.length) {
    throw new ArgumentError(10015, `${name} takes ${parameters.length} arguments, not ${args.length}`);
  }
  const wrong = args.findIndex(({ type }, i) => !canCast(type, parameters[i]!.type));
  if (wrong < 0) return;
  const { name: parameter, type } = parameters[wrong]!;
  throw new ArgumentError(
    10016,
    `${parameter} is ${typeName(type)}, not ${typeName(args[wrong]!.type)}`,
    wrong,
  );
}

function messageOf(value: Value, type: HiveType): Message {
  const plain = toPlain(value, type);
  return typeof plain === 'number' ? plain : JSON.stringify(plain);
}

function bindJavaScript(
  name: string,
  definition: JavaScriptFunction,
  args: readonly Argument[],
  context: CallContext,
  checkAllowed?: () => void,
): BoundCall {
  checkArguments(name, definition, args);
  const [current, program, read] = [
    sandboxFor(context),
    programOf(definition),
    fromPlain(definition.returns),
  ];
  const parameters = definition.parameters.map(({ type }) => type);

  function body(...values: Value[]): Value {
    checkAllowed?.();
    try {
      const answer = current.call(
        program,
        values.map((value, i) => messageOf(value, parameters[i]!)),
      );
      return read(typeof answer === 'number' ? answer : JSON.parse(answer));
    } catch (error) {
      const shown = values.map((value, i) => nestedPrinterFor(parameters[i]!)(value).slice(0, 80));
      const hint = values.includes(null) ? ' A NULL arrives as null.' : '';
      throw executionError(`the function ${name} failed: ${(error as Error).message}`, {
        explanation: `The call was ${name}(${shown.join(', ')}).${hint}`,
      });
    }
  }

  return {
    parameters,
    returns: definition.returns,
    body,
    takesNulls: true,
    volatile: UNSTEADY.test(definition.body),
  };
}

export function javaScriptFunction(
  name: string,
  definition: JavaScriptFunction,
  checkAllowed?: () => void,
): ScalarFunction {
  return {
    kind: 'scalar',
    name,
    usage: usageOf(name, definition),
    description: `A function in JavaScript that returns ${typeName(definition.returns)}`,
    example: { query: '', result: '' },
    bind: (args, context) => bindJavaScript(name, definition, args, context, checkAllowed),
  };
}
