import type { Expression, Operation } from '../../plan/expression.ts';
import type { HiveType } from '../../types/type.ts';
import type { Source } from '../source.ts';
import { declareResult, type Emitter, isTrue, NEVER, type Operand } from './operand.ts';

// AND, OR, CASE and `coalesce`. Their code breaks out of a labelled block once the answer is known, so it never
// nests.

/** AND and OR in three-valued logic. */
export function emitConnective(
  source: Source,
  operator: 'and' | 'or',
  terms: readonly Expression[],
  emitTerm: (term: Expression) => Operand,
): Operand {
  const decisive = operator === 'or';
  const [value, isNull, done] = [
    source.variable(`${!decisive}`),
    source.variable(NEVER),
    source.freshName('done'),
  ];
  let nullable = false;
  source.line(`${done}: {`);
  for (const term of terms) {
    const operand = emitTerm(term);
    nullable ||= operand.isNull !== NEVER;
    if (operand.isNull !== NEVER) source.line(`if (${operand.isNull}) ${isNull} = true; else`);
    source.line(
      `if (${decisive ? '' : '!'}${operand.value}) { ${value} = ${decisive}; ${isNull} = false; break ${done}; }`,
    );
  }
  source.line('}');
  return { value, isNull: nullable ? isNull : NEVER, wide: false };
}

function assign(result: Operand, from: Operand): string {
  return `${result.value} = ${from.value}; ${result.isNull} = ${from.isNull};`;
}

/** The arguments among which a CASE or a `coalesce` chooses; none for any other expression. */
export function resultsOf(expression: Expression): readonly Expression[] {
  if (expression.kind !== 'operation') return [];
  const { operator, args } = expression;
  if (operator === 'case') return args.filter((_, at) => at % 2 === 1 || at === args.length - 1);
  return operator === 'coalesce' ? args : [];
}

/** `blank` is the value of a NULL, for results that are not held as the type's values usually are. */
function declareChoice(source: Source, type: HiveType, blank?: string): Operand {
  if (blank === undefined) return declareResult(source, type);
  return { value: source.variable(blank), isNull: source.variable(NEVER), wide: false };
}

type EmitResult = (result: Expression) => Operand;

export function emitCase(
  emitter: Emitter,
  { args, type }: Operation,
  emitResult: EmitResult,
  blank?: string,
): Operand {
  const { source } = emitter;
  const [result, done] = [declareChoice(source, type, blank), source.freshName('done')];
  source.line(`${done}: {`);
  for (let i = 0; i + 1 < args.length; i += 2) {
    source.line(`if (${isTrue(emitter.emit(args[i]!))}) {`);
    source.line(`${assign(result, emitResult(args[i + 1]!))} break ${done}; }`);
  }
  source.line(`${assign(result, emitResult(args.at(-1)!))} }`);
  return result;
}

export function emitCoalesce(
  emitter: Emitter,
  { args, type }: Operation,
  emitResult: EmitResult,
  blank?: string,
): Operand {
  const { source } = emitter;
  const [result, done] = [declareChoice(source, type, blank), source.freshName('done')];
  source.line(`${done}: {`);
  for (const argument of args) {
    const operand = emitResult(argument);
    source.line(`if (!${operand.isNull}) { ${result.value} = ${operand.value}; break ${done}; }`);
  }
  source.line(`${result.isNull} = true; }`);
  return result;
}
