import { dateOfMoment } from '../../types/calendar.ts';
import { casterFor } from '../../types/cast.ts';
import { executionError } from '../../types/error.ts';
import { type HiveType, isDateOrTimestamp, isText, STRING, TIMESTAMP } from '../../types/type.ts';
import type { Moment, Value } from '../../types/value.ts';
import { type Implementation, scalar } from '../define.ts';
import { ArgumentError, type BoundCall, type CallContext } from '../definition.ts';
import { onDemand } from '../libraries.ts';
import { anything, constant, text, WRONG_ARGUMENTS } from '../parameters.ts';
import { currentTime } from './conversions.ts';

const library = onDemand(() => import('./cast-format-library.ts'));

function bindWriting(pattern: string, target: HiveType): Implementation<BoundCall> {
  const [write, fit] = [library().sqlTimeWriterFor(pattern), casterFor(STRING, target)];
  return {
    parameters: [TIMESTAMP, STRING, target],
    returns: target,
    takesNulls: true,
    body: (moment: Moment | null) => (moment === null ? null : fit(write(moment))),
  };
}

/** Unlike a plain CAST, this one fails on a text that does not fit, as in Hive. */
function bindReading(pattern: string, target: HiveType, context: CallContext): Implementation<BoundCall> {
  const { sqlTimeReaderFor, PatternError } = library();
  const read = sqlTimeReaderFor(pattern, dateOfMoment(currentTime(context)));
  const fit = casterFor(TIMESTAMP, target);
  const body = (value: string | null): Value => {
    try {
      return value === null ? null : fit(read(value));
    } catch (error) {
      if (!(error instanceof PatternError)) throw error;
      throw executionError(
        `java.lang.IllegalArgumentException: Couldn't parse '${value!.slice(0, 80)}' with the pattern '${pattern}'`,
        {
          explanation: `${error.message.slice(0, 200)}. For NULL in place of an error, use unix_timestamp(text, pattern).`,
        },
      );
    }
  };
  return { parameters: [STRING, STRING, target], returns: target, takesNulls: true, body };
}

/** The parser gives the wanted type as that of a third argument. */
export const castWithFormat = scalar({
  name: 'cast format',
  usage: "CAST(value AS type FORMAT 'pattern')",
  description:
    'Writes a date or timestamp as text, or reads it from text, in a pattern of SQL:2016: YYYY year, MM month, DD day, HH24 hour, MI minute, SS second. From Hive 4.',
  example: ["CAST('9 March 2024' AS DATE FORMAT 'DD Month YYYY')", '2024-03-09'],
  takes: [anything, constant(text), anything],
  bind([value, format, wanted], context) {
    const [from, to, pattern] = [value!.type, wanted!.type, format!.constant as string];
    const { PatternError } = library();
    try {
      if (isText(to) && (isDateOrTimestamp(from) || from.kind === 'void')) return bindWriting(pattern, to);
      if (isDateOrTimestamp(to) && (isText(from) || from.kind === 'void'))
        return bindReading(pattern, to, context);
    } catch (error) {
      throw error instanceof PatternError ? new ArgumentError(WRONG_ARGUMENTS, error.message, 1) : error;
    }
    throw new ArgumentError(WRONG_ARGUMENTS, 'FORMAT converts only between text and a DATE or TIMESTAMP', 0);
  },
});
