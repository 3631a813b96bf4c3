import { readFileSync } from 'node:fs';
import { type JdbcUrl, parseJdbcUrl } from '../../connection/jdbc-url.ts';
import { HiveError } from '../../engine/errors.ts';

/** Where a HiveServer2 is, and how to talk to it. */
export interface Address {
  readonly url: JdbcUrl;
  readonly host: string;
  readonly port: number;
  readonly transport: 'nosasl' | 'sasl' | 'http';
  readonly httpPath: string;
  readonly httpHeaders: Readonly<Record<string, string>>;
  /** Present if TLS is on. Without `ca`, Node's own authorities are trusted. */
  readonly tls?: { readonly ca?: string };
  /** In milliseconds: to connect and log in, and for the answer to any call. */
  readonly connectTimeout: number;
  readonly callTimeout: number;
}

export const PROXY_USER = 'hive.server2.proxy.user';
const HEADER_PREFIX = 'http.header.';
const CONNECT_TIMEOUT = 20_000;
/** Hive compiles a statement before it answers, which takes long for a table of many partitions. */
const CALL_TIMEOUT = 300_000;

const PARAMETERS =
  `auth user password transportMode httpPath ssl sslTrustStore connectTimeout socketTimeout saslQop serviceDiscoveryMode ${PROXY_USER}`.split(
    ' ',
  );
/** They tune the Java driver, and mean nothing here. */
const IGNORED = 'fetchSize retries trustStorePassword trustStoreType cookieAuth cookieName'.split(' ');
const KNOWN = new Set([...PARAMETERS, ...IGNORED].map((name) => name.toLowerCase()));

/**
 * Refuses whatever it would not honour: a misspelt `ssl` must not send a password in the clear.
 * `password` serves unless the address has one.
 */
export function parseAddress(text: string, password?: string): Address {
  const written = parseJdbcUrl(text);
  const parameters = new Map([...(password ? [['password', password] as const] : []), ...written.parameters]);
  const url = { ...written, parameters };
  refuseUnsupported(url);
  const [, bracketed, name, port] = /^(?:\[([\da-f:.]+)\]|([\w.-]+)):(\d+)$/.exec(url.server) ?? [];
  if (!(Number(port) > 0 && Number(port) < 65_536))
    throw new HiveError('The address needs one host and a port, as in jdbc:hive2://host:10000');
  const isHttp = choice(url, 'transportMode', ['binary', 'http']) === 'http';
  const isPlain = choice(url, 'auth', ['none', 'noSasl', 'plain', 'ldap', 'pam', 'custom']) !== 'noSasl';
  return {
    url,
    host: (bracketed ?? name)!,
    port: Number(port),
    transport: isHttp ? 'http' : isPlain ? 'sasl' : 'nosasl',
    httpPath: encodeURI(parameters.get('httppath') ?? 'cliservice').replace(/^\/*/, '/'),
    httpHeaders: headersOf(url),
    tls: tlsOf(url),
    connectTimeout: milliseconds(url, 'connectTimeout') ?? CONNECT_TIMEOUT,
    callTimeout: milliseconds(url, 'socketTimeout') ?? CALL_TIMEOUT,
  };
}

function refuseUnsupported({ parameters }: JdbcUrl): void {
  const keys = [...parameters.keys()];
  if (
    keys.some((key) => /principal|kerberos|keytab/.test(key)) ||
    /kerberos|gssapi/i.test(parameters.get('auth') ?? '')
  ) {
    throw new HiveError('Skep cannot log in with Kerberos', {
      explanation:
        "Ask the cluster's administrator for an address that takes a user and a password, such as one through Apache Knox.",
    });
  }
  if ((parameters.get('servicediscoverymode') ?? 'none').toLowerCase() !== 'none') {
    throw new HiveError('Skep does not look servers up in ZooKeeper', {
      explanation: 'Give the host and port of one HiveServer2. Beeline prints them as it connects.',
    });
  }
  if ((parameters.get('saslqop') ?? 'auth').toLowerCase() !== 'auth')
    throw new HiveError('Skep supports only saslQop=auth', { explanation: 'For encryption, use ssl=true.' });
  const unknown = keys.find((key) => !KNOWN.has(key) && !key.startsWith(HEADER_PREFIX));
  if (unknown !== undefined)
    throw new HiveError(`Skep does not support ${unknown} in an address`, {
      explanation: `It knows ${PARAMETERS.join(', ')}.`,
    });
}

function headersOf({ parameters }: JdbcUrl): Address['httpHeaders'] {
  const headers = [...parameters]
    .filter(([key]) => key.startsWith(HEADER_PREFIX))
    .map(([key, value]) => [key.slice(HEADER_PREFIX.length), value] as const);
  if (headers.some(([name, value]) => !/^[\w-]+$/.test(name) || !/^[ -~]*$/.test(value)))
    throw new HiveError(`In an address, ${HEADER_PREFIX}NAME takes one line of ASCII text`);
  return Object.fromEntries(headers);
}

/** The first option is the default. */
function choice<Option extends string>(
  { parameters }: JdbcUrl,
  name: string,
  options: readonly Option[],
): Option {
  const value = parameters.get(name.toLowerCase())?.toLowerCase();
  const chosen = options.find((option) => value === undefined || option.toLowerCase() === value);
  if (chosen === undefined)
    throw new HiveError(`In an address, ${name} must be one of ${options.join(', ')}`);
  return chosen;
}

function milliseconds({ parameters }: JdbcUrl, name: string): number | undefined {
  const value = parameters.get(name.toLowerCase());
  if (value === undefined) return undefined;
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  throw new HiveError(`In an address, ${name} must be a number of milliseconds above 0`);
}

function tlsOf(url: JdbcUrl): Address['tls'] {
  const path = url.parameters.get('ssltruststore');
  if (choice(url, 'ssl', ['false', 'true']) === 'false') {
    if (path !== undefined) throw new HiveError('sslTrustStore needs ssl=true');
    return undefined;
  }
  if (path === undefined) return {};
  const ca = readFileSync(path, 'utf8');
  if (ca.includes('-----BEGIN CERTIFICATE-----')) return { ca };
  throw new HiveError(`${path} holds no certificate in PEM format`, {
    explanation: 'To convert a Java trust store: keytool -list -rfc -keystore truststore.jks > trusted.pem',
  });
}
