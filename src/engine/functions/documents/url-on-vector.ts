// `parse_url` for the URLs that logs are made of: http or https, and a host without a user, a port or brackets.
import { NULL_END } from '../../columns/byte-ranges.ts';
import { type Cut, cuttingRoutine } from '../../columns/text-routine.ts';
import { valueAt } from '../../columns/vector.ts';
import { encodeUtf8 } from '../../types/bytes.ts';
import { type Bytes, holdsAt, type Search, searchFor, searchWhere } from '../../wasm/bytes.ts';
import type { Body } from '../../wasm/routine.ts';
import { type I32, i32, select } from '../../wasm/values.ts';
import type { VectorBody } from '../definition.ts';

const [SLASH, QUESTION_MARK, HASH] = ['/', '?', '#'].map((mark) => mark.charCodeAt(0)) as [
  number,
  number,
  number,
];
/** The bytes that end a plain host, or show that it is none. */
const HOST_ENDS = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number('/?#@:['.includes(String.fromCharCode(byte))),
);
const CONSTANTS = ['http://', 'https://', HOST_ENDS, ':', '#', '?', '&'];

interface Url {
  readonly host: Cut;
  readonly end: I32;
}

type PartOf = (body: Body, constant: (index: number) => Bytes) => (url: Url) => Cut;

const searchOf = (body: Body, constant: (index: number) => Bytes, mark: string): Search =>
  searchFor(body, constant(CONSTANTS.indexOf(mark)));

const beforeQuery: PartOf = (body, constant) => {
  const [hash, questionMark] = [searchOf(body, constant, '#'), searchOf(body, constant, '?')];
  return ({ host, end }) => ({ start: host.end, end: questionMark(host.end, hash(host.end, end)) });
};

const query: PartOf = (body, constant) => {
  const [hash, questionMark] = [searchOf(body, constant, '#'), searchOf(body, constant, '?')];
  return ({ host, end }) => {
    const fileEnd = hash(host.end, end);
    return { start: body.variable(questionMark(host.end, fileEnd).plus(1)), end: fileEnd };
  };
};

/** The last constant is the key with its `=`. */
const valueOfKey: PartOf = (body, constant) => {
  const [queryOf, ampersand, key] = [
    query(body, constant),
    searchOf(body, constant, '&'),
    constant(CONSTANTS.length),
  ];
  return (url) => {
    const whole = queryOf(url);
    const [start, end] = [body.variable(whole.start), body.variable(i32(0))];
    body.loop((exit) => {
      exit(start.plus(key.length).isAbove(whole.end));
      const pairEnd = ampersand(start, whole.end);
      body.when(holdsAt(body, start, key), () => {
        body.set(end, pairEnd);
        exit();
      });
      body.set(start, pairEnd.plus(1));
    });
    return { start: start.plus(key.length), end };
  };
};

/** Any other text that may be a URL is left whole, which no part of a plain URL is. */
function routineFor(partOf: PartOf): ReturnType<typeof cuttingRoutine> {
  return cuttingRoutine('parseUrl', (body, constant) => {
    const [http, https, hostEnds] = [constant(0), constant(1), constant(2)];
    const hostEnd = searchWhere(body, (byte) => hostEnds.address.plus(byte).loadByte());
    const [colon, cut] = [searchOf(body, constant, ':'), partOf(body, constant)];
    return ({ address, end }) => {
      const result = { start: body.variable(address), end: body.variable(end) };
      body.block((done) => {
        body.block((isOther) => {
          const isSecure = body.variable(holdsAt(body, address, https));
          const start = body.variable(address.plus(select<I32>(isSecure, https.length, http.length)));
          isOther(
            isSecure
              .or(holdsAt(body, address, http))
              .isZero()
              .or(start.isAbove(end)),
          );
          // White space at the end is trimmed, and some of it is not ASCII.
          isOther(
            end
              .minus(1)
              .loadByte()
              .minus(0x21)
              .and(0xff)
              .isAbove(0x7e - 0x21),
          );
          const host = { start, end: hostEnd(start, end) };
          const next = body.variable(select<I32>(host.end.isBelow(end), host.end.loadByte(), i32(SLASH)));
          isOther(next.differsFrom(SLASH).and(next.differsFrom(QUESTION_MARK)).and(next.differsFrom(HASH)));
          const part = cut({ host, end });
          body.set(result.start, part.start);
          body.set(result.end, part.end);
          done();
        });
        body.when(colon(address, end).equals(end), () => body.set(result.end, i32(0)));
      });
      return result;
    };
  });
}

const ROUTINES = new Map([
  [
    'HOST',
    routineFor(
      () =>
        ({ host }) =>
          host,
    ),
  ],
  ['PATH', routineFor(beforeQuery)],
  ['QUERY', routineFor(query)],
]);
const KEY_ROUTINE = routineFor(valueOfKey);

/** Where some bytes first lie within others. They must be there. */
function placeOf(part: Uint8Array, bytes: Uint8Array, from: number): number {
  let at = from;
  while (!part.every((byte, offset) => bytes[at + offset] === byte)) at++;
  return at;
}

/** `general` gives the part of any URL. */
export function urlPartOnVector(
  part: string,
  key: string | undefined,
  general: (url: string) => string | null,
): VectorBody | undefined {
  const routine =
    key === undefined ? ROUTINES.get(part) : part === 'QUERY' && !key.includes('&') && KEY_ROUTINE;
  if (!routine) return undefined;
  return (urls) => {
    const parts = routine(urls, [...CONSTANTS, `${key}=`]);
    const { starts, ends, bytes } = parts;
    for (let row = 0; row < urls.length; row++) {
      if (starts[row] !== urls.starts[row] || ends[row]! < starts[row]!) continue;
      const text = general(valueAt(urls, row) as string);
      const found = encodeUtf8(text ?? '');
      starts[row] = placeOf(found, bytes, starts[row]!);
      ends[row] = text === null ? NULL_END : starts[row]! + found.length;
    }
    return parts;
  };
}
