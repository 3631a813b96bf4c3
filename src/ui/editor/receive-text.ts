import { editor } from 'monaco-editor/editor';
import { rangeOf } from './underlines.ts';

/** Replaces only the stretch that differs, so that the cursor, the selection and the scrolling stay where they are. */
export function receiveText(model: editor.ITextModel, text: string): void {
  model.pushEOL(text.includes('\r\n') ? editor.EndOfLineSequence.CRLF : editor.EndOfLineSequence.LF);
  const [old, next] = [model.getValue(), text.replace(/\r\n?|\n/g, model.getEOL())];
  if (old === next) return;
  const shorter = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === next[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  // Monaco would widen a range that ends between the halves of a surrogate pair.
  if (/[\ud800-\udbff]/.test(old[head - 1] ?? '')) head--;
  if (/[\udc00-\udfff]/.test(old[old.length - tail] ?? '')) tail--;
  const range = rangeOf(model, { start: head, end: old.length - tail });
  model.pushStackElement();
  model.pushEditOperations(null, [{ range, text: next.slice(head, next.length - tail) }], () => null);
  model.pushStackElement();
}
