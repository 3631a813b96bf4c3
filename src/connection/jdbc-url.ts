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
const PARTS = /^jdbc:(?:hive2|kyuubi):\/\/([^/;?#@]*)(?:\/([\w.]*))?(;[^?#]*)?(?:\?([^#]*))?(?:#(.*))?$/is;

/** No message repeats the address, since it may hold a password. */
export function parseJdbcUrl(url: string): JdbcUrl {
  const parts = PARTS.exec(url.trim());
  if (!parts) {
    throw new HiveError('No known driver to handle this address', {
      explanation: 'An address looks like jdbc:hive2://host:10000/default;auth=noSasl',
    });
  }
  const [, server = '', database, parameters, settings, variables] = parts;
  return {
    server:
      server === '' || /:\d+$/.test(server)
        ? server.toLowerCase()
        : `${server.toLowerCase()}:${DEFAULT_PORT}`,
    database: database || undefined,
    parameters: new Map(pairsOf(parameters).map(([key, value]) => [key.toLowerCase(), value])),
    settings: pairsOf(settings),
    variables: pairsOf(variables),
  };
}

function pairsOf(list = ''): Pairs {
  return list
    .split(';')
    .filter((item) => item.trim() !== '')
    .map((item) => {
      const [, key, value] = /^\s*([^=\s]+)=(.*)$/s.exec(item) ?? [];
      if (key === undefined) throw new HiveError('Each part of an address after a ; must be NAME=VALUE');
      return [key, value!];
    });
}

/** An address that is safe to show. */
export function withoutParameters(url: string): string {
  return url.replace(/\/\/[^/;]*@/, '//').replace(/[;?#].*/s, '');
}
