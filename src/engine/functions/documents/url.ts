import { STRING } from '../../types/type.ts';
import { scalar, tableFunction } from '../define.ts';
import { implicit, optional, repeated, text } from '../parameters.ts';
import { numberedColumns } from '../tables/explode.ts';
import { urlPartOnVector } from './url-on-vector.ts';

// Java's URL class knows only these protocols, and unlike the web's it leaves every part as it is written.
const JAVA_URL =
  /^(https?|ftp|file|jar|mailto):(?:\/\/((?:([^/?#@]*)@)?(\[[^\]]*\]|[^/?#:]*)(?::\d*)?)(?=[/?#]|$)|(?!\/\/))(([^?#]*)(?:\?([^#]*))?)(?:#(.*))?$/is;
const GROUPS = new Map(
  ['PROTOCOL', 'AUTHORITY', 'USERINFO', 'HOST', 'FILE', 'PATH', 'QUERY', 'REF'].map((part, i) => [
    part,
    i + 1,
  ]),
);

function valueInQuery(query: string, key: string): string | null {
  for (let start = 0, end = 0; start < query.length; start = end + 1) {
    end = query.indexOf('&', start);
    if (end < 0) end = query.length;
    const equals = start + key.length;
    if (equals < end && query[equals] === '=' && query.startsWith(key, start))
      return query.slice(equals + 1, end);
  }
  return null;
}

function partOf(url: RegExpExecArray | null, part: string, key?: string): string | null {
  const value = url?.[GROUPS.get(part) ?? -1] ?? (url && part === 'HOST' ? '' : null);
  if (value === null || key === undefined) return part === 'PROTOCOL' ? value && value.toLowerCase() : value;
  return part === 'QUERY' ? valueInQuery(value, key) : null;
}

function parseUrl(url: string, part: string, key?: string): string | null {
  return partOf(JAVA_URL.exec(url.trim()), part, key);
}

export const urlFunctions = [
  scalar({
    usage: 'parse_url(url, part[, key])',
    description:
      'The HOST, PATH, QUERY, REF, PROTOCOL, AUTHORITY, FILE or USERINFO of a URL, or the value of one key of its QUERY.',
    example: ["parse_url('https://example.com/shop?item=42', 'QUERY', 'item')", '42'],
    takes: [implicit(STRING), implicit(STRING), optional(implicit(STRING))],
    bind([, ...names]) {
      const [part, key] = names.map(({ constant }) => constant as string);
      const areFixed = names.every(({ constant }) => typeof constant === 'string');
      const onVector = areFixed ? urlPartOnVector(part!, key, (url) => parseUrl(url, part!, key)) : undefined;
      return { returns: STRING, body: parseUrl, onVector };
    },
  }),
  tableFunction({
    usage: 'parse_url_tuple(url, part, ...)',
    description: 'One row with several parts of a URL, named as for parse_url; QUERY:key gives one value.',
    example: ["parse_url_tuple('https://example.com/shop?item=42', 'HOST', 'QUERY:item')", 'example.com\t42'],
    takes: [text, text, repeated(text)],
    bind: ([, ...parts]) => ({
      columns: numberedColumns(
        'c',
        parts.map(() => STRING),
      ),
      body(emit, written: string | null, ...names: string[]) {
        const url = JAVA_URL.exec(written?.trim() ?? '');
        emit(
          ...names.map((name) =>
            name?.startsWith('QUERY:') ? partOf(url, 'QUERY', name.slice(6)) : partOf(url, name),
          ),
        );
      },
    }),
  }),
];
