import { hexToBytes } from '@noble/hashes/utils.js';
import { doubleToBigint } from '../../types/cast.ts';
import { negateExact } from '../../types/exact.ts';
import { charsetNamed } from '../../types/java/charset.ts';
import { INTEGER_LIMITS, parseInteger } from '../../types/parse-number.ts';
import { BIGINT, BINARY, BOOLEAN, DOUBLE, FLOAT, type HiveType, INT, STRING } from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';
import type { Body, CallContext } from '../definition.ts';
import { digester } from '../encodings/digests.ts';
import { overflowOf } from '../operators/arithmetic.ts';
import { randomUuid } from '../session.ts';

/** One form of a method. The body of a static one gives NULL where Java would throw. */
export interface Method {
  readonly name: string;
  readonly parameters: readonly HiveType[];
  readonly returns: HiveType;
  readonly prepare: (context: CallContext) => Body;
}

export function method(name: string, parameters: HiveType[], returns: HiveType, body: Body): Method {
  return { name, parameters, returns, prepare: () => body };
}

const OF_ONE_DOUBLE = [
  'sqrt',
  'cbrt',
  'exp',
  'log',
  'log10',
  'floor',
  'ceil',
  'sin',
  'cos',
  'tan',
  'asin',
  'acos',
  'atan',
] as const;

/** The methods of `java.lang.Math`. The first overload that fits is taken, so narrow types come first. */
const MATH: Method[] = [
  ...[INT, BIGINT].flatMap((type) => [
    method('abs', [type], type, (x: Exact) => (x < 0 ? overflowOf(type)(negateExact(x)) : x)),
    method('max', [type, type], type, (a: Exact, b: Exact) => (a > b ? a : b)),
    method('min', [type, type], type, (a: Exact, b: Exact) => (a < b ? a : b)),
  ]),
  ...[FLOAT, DOUBLE].flatMap((type) => [
    method('abs', [type], type, Math.abs),
    method('max', [type, type], type, Math.max),
    method('min', [type, type], type, Math.min),
  ]),
  ...OF_ONE_DOUBLE.map((name) => method(name, [DOUBLE], DOUBLE, Math[name])),
  ...(['pow', 'hypot', 'atan2'] as const).map((name) => method(name, [DOUBLE, DOUBLE], DOUBLE, Math[name])),
  method('round', [DOUBLE], BIGINT, (x: number) => doubleToBigint(Math.round(x))),
  { name: 'random', parameters: [], returns: DOUBLE, prepare: ({ random }) => random },
];

const INTEGER: Method[] = [
  method('parseInt', [STRING], INT, (digits: string) =>
    digits.includes('.') ? null : parseInteger(digits, INTEGER_LIMITS.int),
  ),
  ...Object.entries({ Binary: 2, Octal: 8, Hex: 16 }).map(([name, radix]) =>
    method(`to${name}String`, [INT], STRING, (x: number) => (x >>> 0).toString(radix)),
  ),
];

function decodeForm(encoded: string, charset = 'UTF-8'): string | null {
  if (/%(?![\da-f]{2})/i.test(encoded)) return null;
  return encoded
    .replaceAll('+', ' ')
    .replace(/(?:%..)+/g, (escapes) => charsetNamed(charset).decode(hexToBytes(escapes.replaceAll('%', ''))));
}

function encodeForm(plain: string, charset = 'UTF-8'): string {
  const escapeByte = (byte: number): string => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
  return plain
    .replace(/[^\w.* -]+/g, (others) => Array.from(charsetNamed(charset).encode(others), escapeByte).join(''))
    .replaceAll(' ', '+');
}

function withOptionalCharset(name: string, body: Body): Method[] {
  return [method(name, [STRING], STRING, body), method(name, [STRING, STRING], STRING, body)];
}

const DIGESTS: Method[] = (['md5', 'sha1', 'sha256', 'sha384', 'sha512'] as const).flatMap((algorithm) =>
  [STRING, BINARY].map((type) => ({
    name: `${algorithm}Hex`,
    parameters: [type],
    returns: STRING,
    prepare: () => digester(algorithm),
  })),
);

/** The methods that scripts call through `reflect`, because Hive has or had no function for the job. */
export const JAVA_CLASSES: ReadonlyMap<string, readonly Method[]> = new Map(
  Object.entries<Method[]>({
    'java.lang.Math': MATH,
    'java.lang.Integer': INTEGER,
    'java.lang.String': [BOOLEAN, STRING].map((type) =>
      method('valueOf', [type], type, (value: Value) => value),
    ),
    'java.net.URLDecoder': withOptionalCharset('decode', decodeForm),
    'java.net.URLEncoder': withOptionalCharset('encode', encodeForm),
    'java.util.UUID': [
      {
        name: 'randomUUID',
        parameters: [],
        returns: STRING,
        prepare:
          ({ random }) =>
          () =>
            randomUuid(random),
      },
    ],
    'org.apache.commons.codec.digest.DigestUtils': DIGESTS,
  }),
);
