import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { ClusterError } from '../../connection/cluster/hive-server.ts';
import type { Address } from './address.ts';
import { type Credentials, checkMessageSize, type Transport, timeoutError } from './transport.ts';

/** Shorter than any server's, so that no call is sent on a socket that the server is just closing. */
const IDLE_SOCKET_MILLISECONDS = 2000;

/** Each message is a POST, with Basic authentication. Redirects are not followed. */
export class HttpTransport implements Transport {
  readonly isClosed = false;
  readonly #address: Address;
  readonly #credentials: Credentials;
  readonly #agent: http.Agent;
  /** They spare the server a login for each call, and keep a load balancer on one server. */
  readonly #cookies = new Map<string, string>();

  constructor(address: Address, credentials: Credentials) {
    const options = { keepAlive: true, timeout: IDLE_SOCKET_MILLISECONDS };
    this.#address = address;
    this.#credentials = credentials;
    this.#agent = address.tls
      ? new https.Agent({ ...options, ...address.tls, rejectUnauthorized: true })
      : new http.Agent(options);
  }

  async exchange<T>(message: Buffer, decode: (bytes: Buffer) => T | undefined): Promise<T> {
    const { callTimeout } = this.#address;
    const signal = AbortSignal.timeout(callTimeout);
    const bytes = await this.#post(message, signal).catch((error: unknown) => {
      throw signal.aborted ? timeoutError(callTimeout) : error;
    });
    const answer = decode(bytes);
    if (answer === undefined) throw new Error('The answer is cut short');
    return answer;
  }

  close(): void {
    this.#agent.destroy();
  }

  async #post(message: Buffer, signal: AbortSignal): Promise<Buffer> {
    const { host, port, httpPath: path, tls, connectTimeout } = this.#address;
    const { user, password } = this.#credentials;
    const headers = {
      'Content-Type': 'application/x-thrift',
      // Hive's guard against forged requests asks only that this be present.
      'X-XSRF-HEADER': 'true',
      ...this.#address.httpHeaders,
      ...(this.#cookies.size > 0 && { Cookie: [...this.#cookies.values()].join('; ') }),
    };
    const options = {
      host,
      port,
      path,
      method: 'POST',
      headers,
      auth: `${user}:${password}`,
      agent: this.#agent,
      signal,
    };
    const request = (tls ? https : http).request(options).end(message);
    const timer = setTimeout(
      () => request.socket?.connecting && request.destroy(timeoutError(connectTimeout)),
      connectTimeout,
    );
    const [response] = (await once(request, 'response').finally(() => clearTimeout(timer))) as [
      IncomingMessage,
    ];
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response as AsyncIterable<Buffer>) {
      checkMessageSize((size += chunk.length));
      chunks.push(chunk);
    }
    if (response.statusCode !== 200) throw refusalOf(response);
    for (const cookie of response.headers['set-cookie'] ?? [])
      this.#cookies.set(cookie.split('=')[0]!, cookie.split(';')[0]!);
    return Buffer.concat(chunks);
  }
}

function refusalOf({ statusCode, statusMessage, headers }: IncomingMessage): Error {
  const status = `HTTP ${statusCode} ${statusMessage}`;
  if (statusCode !== 401) return new Error(status);
  const challenge = headers['www-authenticate'] ?? '';
  return /negotiate/i.test(challenge) && !/basic/i.test(challenge)
    ? new ClusterError('unreachable', {
        headline: 'The server wants Kerberos, with which Skep cannot log in',
      })
    : new ClusterError('login', { headline: `The server refused the user or the password: ${status}` });
}
