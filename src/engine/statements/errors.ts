import { spelled } from '../analyzer/suggestions.ts';
import { executionError, HiveError, type HiveErrorDetails, type Span } from '../types/error.ts';
import { nearestName } from '../types/nearest-name.ts';
import { outOfMemory, textTooLong } from '../types/too-large.ts';

/** A refusal from the metastore, which Hive reports only once the statement runs. */
export function ddlError(message: string, details?: HiveErrorDetails): HiveError {
  return executionError(`return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. ${message}`, details);
}

/** Points at a wrong name: the nearest right one with the edit that puts it in, or else `otherwise`. */
export function suggestion(
  name: { readonly text: string; readonly span: Span },
  candidates: readonly string[],
  otherwise: string,
): HiveErrorDetails {
  const { span } = name;
  const meant = nearestName(name.text, candidates);
  if (meant === undefined) return { span, explanation: otherwise };
  return {
    span,
    explanation: `Did you mean ${meant}?`,
    fix: { kind: 'edit', label: `Change to ${meant}`, span, text: spelled(meant) },
  };
}

/** Whatever was thrown, as an error fit for the user. Anything but a `HiveError` is a fault in Skep. */
export function asHiveError(error: unknown): HiveError {
  if (error instanceof HiveError) return error;
  const message = error instanceof Error ? error.message : String(error);
  // These are the JavaScript engine's own limits, in V8's words and in Firefox's.
  if (/Invalid string length|allocation size overflow/.test(message)) return textTooLong();
  if (/buffer allocation failed|maximum size exceeded|^out of memory/.test(message))
    return outOfMemory('The browser has no more to give. Select fewer columns, or filter the rows first.');
  const wrapped = /call stack|too much recursion/.test(message)
    ? executionError('the statement is nested too deeply', {
        explanation: 'Split it into several statements. Nothing was changed.',
      })
    : executionError(`internal error: ${message}`, {
        explanation: 'This is a fault in Skep, not in your statement. Nothing was changed.',
      });
  wrapped.cause = error;
  return wrapped;
}
