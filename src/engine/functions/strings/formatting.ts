import { asDecimalType } from '../../types/coercion.ts';
import { executionError } from '../../types/error.ts';
import { numberFormatterFor } from '../../types/java/decimal-format.ts';
import { printfFor } from '../../types/java/printf.ts';
import { memoized } from '../../types/memoized.ts';
import { isFloating, STRING } from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';
import { scalar, typesOf } from '../define.ts';
import { either, integer, number, primitive, repeated, text } from '../parameters.ts';

/** Java prints no more. */
const MAX_PLACES = 340;

const patternsByPlaces: string[] = [];

function patternFor(places: number): string {
  if (places < 0)
    throw executionError(`Argument 2 of function FORMAT_NUMBER must be >= 0, but "${places}" was found`);
  return (patternsByPlaces[places] ??=
    `#,##0${places > 0 ? '.' : ''}${'0'.repeat(Math.min(places, MAX_PLACES))}`);
}

export const formattingFunctions = [
  scalar({
    usage: 'format_number(number, places | pattern)',
    description:
      "The number with commas between thousands and so many decimal places, or in a pattern of Java's DecimalFormat. A half rounds to the even digit.",
    example: ["format_number(1234567.891, 2), format_number(0.256, '0.0%')", '1,234,567.89\t25.6%'],
    takes: [number, either(integer, text)],
    bind([given]) {
      const { type } = given!;
      const scale = isFloating(type) ? undefined : asDecimalType(type).scale;
      const body = (value: Exact, style: number | string): string => {
        const format = numberFormatterFor(typeof style === 'string' ? style : patternFor(style));
        if (format) return format(value, scale);
        throw executionError(`java.lang.IllegalArgumentException: Malformed pattern "${style}"`);
      };
      return { returns: STRING, body };
    },
  }),
  scalar({
    usage: 'printf(format, value, ...)',
    description: "Fills a format of Java's Formatter: %s any value, %d a whole number, %.2f a fraction.",
    example: ["printf('%s has %03d bees', 'Skep', 42)", 'Skep has 042 bees'],
    takes: [text, repeated(primitive)],
    bind([, ...args]) {
      const prepare = memoized((format) => printfFor(format, typesOf(args)));
      const body = (format: string | null, ...values: Value[]): Value =>
        format === null ? null : prepare(format)(values);
      return { returns: STRING, takesNulls: true, body };
    },
  }),
];
