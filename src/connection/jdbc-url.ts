import { HiveError } from '../engine/errors.ts';

export type Pairs = readonly (readonly [key: string, value: string])[];

/** `jdbc:hive2://SERVER/DATABASE;PARAMETERS?SETTINGS#VARIABLES` */
export interface JdbcUrl {
  /** `host:port` in lower case. Empty for an embedded Hive. */
  readonly server: string;
  readonly database?: string;
  /** How to connect and log in. Keys are in lower case. */
  readonly parameters: ReadonlyMap<string, string>;
  readonly settings: Pairs;
  readonly variables: Pairs;
}

const DEFAULT_PORT = 10_000;
const PARTS = /^jdbc:(?:hive2|kyuubi):\/\/([^/;?#@]*)(?:\/([^/;?#]*))?(;[^?#]*)?(?:\?([^#]*))?(?:#(.*))?$/is;

/** Hive 0.13 wrote these parameters as settings, and the driver still takes them for the parameters. */
const OLD_PARAMETERS = new Map([
  ['hive.server2.transport.mode', 'transportmode'],
  ['hive.server2.thrift.http.path', 'httppath'],
]);

/** No message repeats the address, since it may hold a password. */
export function parseJdbcUrl(url: string): JdbcUrl {
  const parts = PARTS.exec(url.trim());
  if (!parts) {
    throw new HiveError('No known driver to handle this address', {
      explanation: 'An address looks like jdbc:hive2://host:10000/default;auth=noSasl',
    });
  }
  const [, server = '', database, parameterList, settingList, variables] = parts;
  const settings = pairsOf(settingList);
  const parameters = parametersOf(parameterList);
  for (const [key, value] of settings)
    if (OLD_PARAMETERS.has(key)) parameters.set(OLD_PARAMETERS.get(key)!, value);
  return {
    server:
      server === '' || /:\d+$/.test(server)
        ? server.toLowerCase()
        : `${server.toLowerCase()}:${DEFAULT_PORT}`,
    database: database ? decoded(database) : undefined,
    parameters,
    settings: settings.filter(([key]) => !OLD_PARAMETERS.has(key)),
    variables: pairsOf(variables),
  };
}

function parametersOf(list?: string): Map<string, string> {
  const parameters = new Map<string, string>();
  for (const [key, value] of pairsOf(list)) {
    if (parameters.has(key.toLowerCase()))
      throw new HiveError(`Bad URL format: Multiple values for property ${key}`);
    parameters.set(key.toLowerCase(), value);
  }
  return parameters;
}

/** As in Hive's driver, `%40` is `@` and `+` is itself. A `%` that begins no escape stays, where the driver fails. */
function decoded(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (escapes) => new URLSearchParams(`text=${escapes}`).get('text')!);
}

function pairsOf(list = ''): Pairs {
  return list
    .split(';')
    .filter((item) => item.trim() !== '')
    .map((item) => {
      const [, key, value] = /^\s*([^=\s]+)=(.*)$/s.exec(item) ?? [];
      if (key === undefined) throw new HiveError('Each part of an address after a ; must be NAME=VALUE');
      return [decoded(key), decoded(value!)];
    });
}

/** An address that is safe to show. */
export function withoutParameters(url: string): string {
  return url.replace(/\/\/[^/;]*@/, '//').replace(/[;?#].*/s, '');
}
