/** Where the two engines answered differently: in a cell, in `type NAME`, or with `refused: MESSAGE`. */
export interface Difference {
  readonly expression: string;
  readonly hive: string;
  readonly skep: string;
  /** The columns that the expression reads, as `name=value`. */
  readonly inputs: string[];
}

const isClose = (a: string, b: string): boolean =>
  Math.abs(Number(a) - Number(b)) <= 1e-15 * Math.abs(Number(b));

/** Why the Hive 2.3 on Java 17 that runs beside this test may differ from Hive 3.1 on Java 8, and so from Skep. */
export const RULES: Record<string, (difference: Difference) => boolean> = {
  'Hive 3.1 types a DECIMAL constant by its digits': ({ hive, skep, inputs }) =>
    inputs.length === 0 &&
    (hive.startsWith('type decimal') ? skep.startsWith('type decimal') : Number(hive) === Number(skep)),
  "the last bit of a transcendental function is the platform's": ({ expression, hive, skep }) =>
    /^(?:exp|ln|log2|pow|cbrt|atan|degrees)\(/.test(expression) && isClose(hive, skep),
  'Java before 19 prints some doubles with a needless digit': ({ hive, skep }) =>
    /E/.test(hive) && Number(hive) === Number(skep),
  'Hive reads patterns in the Julian calendar before 1582': ({ expression, hive }) =>
    expression.startsWith('unix_timestamp') && Number(hive) < -12_219_292_800,
  'a fault of Hive: masking overflows on the least BIGINT or INT': ({ expression, inputs }) =>
    expression.startsWith('mask') &&
    inputs.some((input) => /=-(?:9223372036854775808|2147483648)$/.test(input)),
  'Hive 2.3 tests for NULL in <=> before it converts text': ({ expression, inputs }) =>
    expression.includes('<=>') && inputs.some((input) => input === 'n=abc' || input === 'st=never'),
  'a fault of Hive: a DECIMAL from 10^20 becomes NULL on its way to DOUBLE or BOOLEAN': ({
    hive,
    skep,
    inputs,
  }) =>
    hive === 'NULL' &&
    /^(?:true|-?\d+\.\d+(?:E\d+)?)$/.test(skep) &&
    inputs.some((input) => input.startsWith('w=')),
  'a fault of Hive: a cast takes a computed DECIMAL as a DECIMAL(38,18)': ({ expression, hive, skep }) =>
    expression.startsWith('CAST(') &&
    /\bw\b/.test(expression) &&
    (Math.abs(Number(skep)) >= 1e20
      ? hive === 'NULL'
      : Math.abs(Number(hive) - Number(skep)) < 1e-18 && Math.abs(Number(skep)) < 1e-9),
  'a fault of Hive: pmod adds the divisor, and rounds that sum to 38 digits': ({ expression, hive }) =>
    /^pmod\(w, .*\bw\b/.test(expression) && Number(hive) === 0,
  'a fault of Hive: a DOUBLE below 10^-99 is NULL as a DECIMAL': ({ expression, hive, skep, inputs }) =>
    expression.includes(' AS DECIMAL') && hive === 'NULL' && Number(skep) === 0 && inputs.includes('d=1e300'),
  'a fault of Hive: conv fails on empty text, and miscounts numbers from 2^63 in base 36': ({
    expression,
    hive,
    skep,
  }) =>
    expression.startsWith('conv(') &&
    (hive.startsWith('refused') || (expression.endsWith(', 36)') && skep.length > 12)),
  'a fault of Hive 2.3: format_number fails on a TINYINT or SMALLINT column': ({ hive }) =>
    /evaluating format_number\([th],/.test(hive),
  'a fault of Hive 2.3: upper and lower leave the padding off a CHAR': ({ expression, hive, skep }) =>
    /^(?:upper|lower|concat)\(/.test(expression) && skep.trimEnd() === hive,
  'a fault of Hive: BETWEEN with a NULL low end is NULL even above the high end': ({
    expression,
    hive,
    skep,
  }) => expression.includes(' BETWEEN ') && hive === 'NULL' && skep === 'false',
  'a fault of Java: a year past 2^31 overflows': ({ expression, hive }) =>
    expression.startsWith('unix_timestamp') && Math.abs(Number(hive)) > 1e13,
};
