import { MISSING_VALUE } from '../../formats/sniffer/fields.ts';
import { impossibleTimeOutcome } from '../../types/impossible-time.ts';
import { fieldParserFor } from '../../types/parse.ts';
import { readDecimal } from '../../types/parse-number.ts';
import {
  BIGINT,
  DOUBLE,
  decimalType,
  type Field,
  type HiveType,
  isIntegral,
  isNumeric,
  isPrimitive,
  MAX_PRECISION,
  type PrimitiveType,
  STRING,
  TIMESTAMP,
  typeName,
} from '../../types/type.ts';
import { quoteText } from '../../syntax/quote.ts';
import { timePatternOf } from './time-pattern.ts';

/** A change to a table after which the text is read as it was meant. */
export type Remedy =
  | { readonly kind: 'type'; readonly type: HiveType }
  | { readonly kind: 'serde-property'; readonly key: string; readonly value: string; readonly label: string }
  | { readonly kind: 'setting'; readonly key: string; readonly label: string };

export interface Reason {
  readonly text: string;
  readonly remedy?: Remedy;
}

const AS_STRING: Remedy = { kind: 'type', type: STRING };
const SEPARATORS = /[,;|\t]/;

const NUMBER_FAULTS = [
  [
    /^[-+]?(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?|\d{1,3}(?:[ '’.\u00a0\u202f]\d{3})+(?:[.,]\d+)?)$/,
    'Hive allows no separator between thousands, and no decimal comma.',
  ],
  [/^[-+]?\d+,\d+$/, 'It has a decimal comma, and Hive knows only the point.'],
  [
    /^(?=.*(?:[\p{Sc}%]|\d\s?[a-zA-Z]+$))(?!.*\d[A-Z]$)\D{0,4}\d[\d.,\s]*\D{0,5}$/u,
    'A number cannot have a currency sign or a unit.',
  ],
] as const;
/** Its comma can only be a decimal one, or its points only stand between thousands. */
const CONTINENTAL = /,(?:\d\d?|\d{4,})\D*$|(?:^\D*0|\d{4}|[.\s'’]\d{3}),\d|\.\d{3}\.\d{3}/;

export function shownType(type: HiveType): string {
  return isPrimitive(type) ? typeName(type).toUpperCase() : typeName(type);
}

/** A DECIMAL that holds these numbers and all of the present type, with digits to spare. */
function roomierDecimal(type: HiveType, texts: readonly string[]): HiveType {
  const numbers = texts.flatMap((text) => readDecimal(text.trim()) ?? []);
  const present = type.kind === 'decimal' ? type : decimalType(type.kind === 'bigint' ? 19 : 10, 0);
  const scale = Math.max(present.scale, ...numbers.map((number) => number.scale));
  const whole = Math.max(
    present.precision - present.scale,
    ...numbers.map((number) => String(number.unscaled).length - number.scale + 3),
  );
  return whole + scale > MAX_PRECISION ? DOUBLE : decimalType(whole + scale, scale);
}

function numberReason({ name, type }: Field, texts: readonly string[]): Reason {
  const text = texts[0]!;
  if (readDecimal(text)) {
    if (isIntegral(type) && /e/i.test(text)) {
      return {
        text: 'An integer cannot be written with an exponent.',
        remedy: { kind: 'type', type: DOUBLE },
      };
    }
    const fitsBigint =
      isIntegral(type) && texts.every((each) => !readDecimal(each) || fieldParserFor(BIGINT)(each) !== null);
    const room =
      type.kind === 'decimal' ? `, which has ${type.precision - type.scale} digits before the point` : '';
    return {
      text: `It is too large for ${shownType(type)}${room}.`,
      remedy: { kind: 'type', type: fitsBigint ? BIGINT : roomierDecimal(type, texts) },
    };
  }
  if (texts.some((each) => /^\p{Sc}?\(.*\d.*\)$|^\u2212|\d-$/u.test(each)))
    return { text: 'A negative number must start with a plain minus sign.', remedy: AS_STRING };
  const fault = NUMBER_FAULTS.find(([pattern]) => pattern.test(text))?.[1];
  if (fault) {
    const figure = texts.some((each) => CONTINENTAL.test(each))
      ? `translate(regexp_replace(${name}, '[^0-9,-]', ''), ',', '.')`
      : `regexp_replace(${name}, '[^0-9.-]', '')`;
    return {
      text: `${fault} Declare the column STRING and write CAST(${figure} AS ${shownType(type)}).`,
      remedy: AS_STRING,
    };
  }
  return {
    text: `It is not a number.${texts.length > 2 ? ' Are the columns declared in the order of the fields?' : ''}`,
    remedy: AS_STRING,
  };
}

function conversionAdvice({ name, type }: Field, pattern: string): string {
  const conversion = `from_unixtime(unix_timestamp(${name}, ${quoteText(pattern)}))`;
  return `Declare the column STRING and write ${type.kind === 'date' ? `to_date(${conversion})` : conversion}.`;
}

function asNull(text: string): Remedy {
  return {
    kind: 'serde-property',
    key: 'serialization.null.format',
    value: text,
    label: `Read ${quoteText(text)} as NULL`,
  };
}

function timeReason(column: Field, texts: readonly string[]): Reason {
  const { name, type } = column;
  const wanted = `Hive reads a ${shownType(type)} only as ${type.kind === 'date' ? 'yyyy-MM-dd' : 'yyyy-MM-dd HH:mm:ss'}.`;
  if (/^\d{10}(\d{3})?$/.test(texts[0]!)) {
    const seconds = `CAST(${name} AS BIGINT)${texts[0]!.length > 10 ? ' DIV 1000' : ''}`;
    return {
      text: `${wanted} This looks like Unix time: declare the column STRING and write from_unixtime(${seconds}).`,
      remedy: AS_STRING,
    };
  }
  if (/^[2-5]\d{4}(\.\d+)?$/.test(texts[0]!)) {
    return {
      text: `${wanted} This looks like a spreadsheet's count of days: declare the column STRING and write date_add('1899-12-30', CAST(${name} AS INT)).`,
      remedy: AS_STRING,
    };
  }
  const guess = timePatternOf(texts);
  if (!guess) return { text: wanted, remedy: AS_STRING };
  const { pattern, alternative } = guess;
  const spelling = `This is written ${pattern}${alternative ? ` or ${alternative}; the first lines do not show which` : ''}.`;
  if (type.kind === 'timestamp' && !alternative) {
    const remedy = {
      kind: 'serde-property',
      key: 'timestamp.formats',
      value: pattern.replaceAll(',', '\\,'),
      label: `Read timestamps as ${pattern}`,
    } as const;
    return {
      text: `${wanted} ${spelling} The SerDe property timestamp.formats teaches it another spelling.`,
      remedy,
    };
  }
  if (pattern.startsWith("yyyy-MM-dd'T'") && fieldParserFor(TIMESTAMP)(texts[0]!) !== null) {
    return { text: `${wanted} This has a time of day too.`, remedy: { kind: 'type', type: TIMESTAMP } };
  }
  return { text: `${wanted} ${spelling} ${conversionAdvice(column, pattern)}`, remedy: AS_STRING };
}

function booleanReason(text: string): Reason {
  if (!/^[tf01]$/i.test(text))
    return { text: 'Hive reads only true and false as a BOOLEAN.', remedy: AS_STRING };
  const key = 'hive.lazysimple.extended_boolean_literal';
  return {
    text: `Hive reads only true and false as a BOOLEAN, unless ${key} is on.`,
    remedy: { kind: 'setting', key, label: 'Read T, F, 1 and 0 too' },
  };
}

/** Why the first of these texts is no value of the column's type. The others help where one is ambiguous. */
export function misfitReason(column: Field, texts: readonly string[]): Reason {
  const { name, type } = column;
  const text = texts[0]!;
  if (!isPrimitive(type)) {
    return {
      text: 'A part of it does not fit. Do COLLECTION ITEMS TERMINATED BY and MAP KEYS TERMINATED BY name what stands between the parts?',
    };
  }
  const simplify = (written: string): string => written.toLowerCase().replace(/[\s"_-]/g, '');
  const fits = (candidate: string): boolean => fieldParserFor(type as PrimitiveType)(candidate) !== null;
  if (simplify(text) === simplify(name))
    return {
      text: "It is the column's name, so a header stands among the rows, as it does where files were joined.",
    };
  if (MISSING_VALUE.test(text) || text.trim() === '') {
    return {
      text: 'It seems to stand for a missing value, which Hive spells \\N, so NULL is probably right.',
      remedy: asNull(text),
    };
  }
  if (text !== text.trim() && fits(text.trim())) {
    const side = text === text.trimStart() ? 'after' : 'before';
    return {
      text: `It has a space ${side} it. Declare the column STRING and write CAST(trim(${name}) AS ${shownType(type)}).`,
      remedy: AS_STRING,
    };
  }
  if (/^(["']).*\1$/.test(text)) return { text: 'It is in quotes, which only OpenCSVSerde takes off.' };
  if (
    text.split(SEPARATORS).length > 2 &&
    /[a-z].*[,;|\t]|[,;|\t].*[a-z]/i.test(text) &&
    fits(text.split(SEPARATORS)[0]!)
  ) {
    return { text: 'It holds several fields, so the delimiter of the table is not that of the file.' };
  }
  if (isNumeric(type))
    return numberReason(
      column,
      texts.map((each) => each.trim()),
    );
  if (type.kind === 'date' || type.kind === 'timestamp') return timeReason(column, texts);
  return type.kind === 'boolean' ? booleanReason(text) : { text: `It is no ${shownType(type)}.` };
}

/** What Hive did to texts that were too long, or too fine, for the column's type. */
export function cutReason({ type }: Field, texts: readonly string[]): Reason {
  if (!isPrimitive(type))
    return { text: 'A part of it is longer, or has more decimals, than its type holds.' };
  if ('length' in type) return { text: `Hive keeps the first ${type.length} characters.`, remedy: AS_STRING };
  const text =
    type.kind === 'decimal'
      ? `Hive rounds it to ${type.scale} decimal places.`
      : 'Hive drops the digits after the point.';
  return { text, remedy: { kind: 'type', type: roomierDecimal(type, texts) } };
}

/** What Hive made of texts that name no real time, and what they may have meant. */
export function impossibleTimeReason(column: Field, texts: readonly string[]): Reason {
  if (!isPrimitive(column.type))
    return { text: 'A part of it is no real time, and Hive 3.1 rolls over a field that is out of range.' };
  const text = texts[0]!;
  const outcome = impossibleTimeOutcome(text, column.type);
  if (text.startsWith('0000-00-00'))
    return { text: `${outcome} MySQL writes this for a missing value.`, remedy: asNull(text) };
  const guess = timePatternOf(texts);
  if (!guess || guess.pattern.startsWith('yyyy-MM')) return { text: outcome };
  const { pattern, alternative } = guess;
  const doubt = alternative ? ` or ${alternative}` : '';
  return {
    text: `${outcome} It may be written ${pattern}${doubt}, and then the column's other values are wrong too. ${conversionAdvice(column, pattern)}`,
    remedy: AS_STRING,
  };
}
