// Text that a vector holds as UTF-8 stays bytes through the functions that have a body for them.
import { Utf8Text } from '../../columns/utf8-text.ts';
import type { Call, Expression } from '../../plan/expression.ts';
import { isText } from '../../types/type.ts';
import { emitCase, emitCoalesce, resultsOf } from './logic.ts';
import { anyNull, type Emitter, emitGuardedCall, NEVER, type Operand, valueOrNull } from './operand.ts';

export function takesBytes(emitter: Emitter, call: Call): boolean {
  return call.onBytes !== undefined && call.args.some((argument) => emitter.isBytes(argument));
}

/** Whether a computed text is derived from UTF-8 bytes, and so can stay bytes. */
export function isMadeOfBytes(emitter: Emitter, text: Expression): boolean {
  if (text.kind === 'call') return takesBytes(emitter, text);
  return resultsOf(text).some((result) => emitter.isBytes(result));
}

/** Emits a call of a function's `onBytes` body. `out` names the `Utf8Text` for a text result; by default a new one. */
export function emitByteCall(
  emitter: Emitter,
  { name, args, type, onBytes, takesNulls }: Call,
  out?: string,
): Operand {
  const { source } = emitter;
  const operands = args.map((each) => (isText(each.type) ? emitter.emitBytes(each) : emitter.emit(each)));
  const values = operands.map((operand) => (takesNulls ? valueOrNull(operand) : operand.value));
  if (isText(type)) values.unshift(out ?? source.constant(new Utf8Text()));
  const call = `${source.callee(`${name} on bytes`, onBytes)}(${values.join(', ')})`;
  return emitGuardedCall(source, type, takesNulls ? NEVER : anyNull(operands), call);
}

/** Emits a literal or computed text as a `Utf8Text`. Columns are read by `InputReader` instead. */
export function emitAsBytes(emitter: Emitter, text: Expression): Operand {
  const { source } = emitter;
  if (text.kind === 'literal' && text.value !== null)
    return { value: source.constant(Utf8Text.of(text.value as string)), isNull: NEVER, wide: false };
  if (emitter.isBytes(text)) {
    if (text.kind === 'call') return emitByteCall(emitter, text);
    if (text.kind === 'operation')
      return (text.operator === 'case' ? emitCase : emitCoalesce)(emitter, text, (each) =>
        emitter.emitBytes(each),
      );
  }
  const { value, isNull } = emitter.emit(text);
  const bytes = source.constant(new Utf8Text());
  source.line(`if (!${isNull}) ${bytes}.clear().appendString(${value});`);
  return { value: bytes, isNull, wide: false };
}
