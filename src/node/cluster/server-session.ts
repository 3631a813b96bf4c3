import {
  ClusterError,
  type ClusterLogin,
  type OperationRequest,
} from '../../connection/cluster/hive-server.ts';
import { type Address, PROXY_USER } from './address.ts';
import { Channel } from './channel.ts';
import {
  CLIENT_PROTOCOL,
  COLUMNAR_PROTOCOL,
  INFO_TYPE,
  type CallName,
  type Request,
  type Response,
  type SessionHandle,
} from './cli-service.ts';
import { Operation } from './operation.ts';
import type { Credentials } from './transport.ts';

/** What Beeline sends when it is given no user or no password. */
const ANONYMOUS = 'anonymous';

const TRANSPORT_HINTS = {
  sasl: 'If the server is up, it may need ;auth=noSasl, ;transportMode=http or ;ssl=true in the address.',
  nosasl: 'If the server is up, it may need the address without ;auth=noSasl, or with ;ssl=true.',
  http: 'If the server is up, check httpPath and ssl in the address.',
};

/** A session of HiveServer2, on a connection of its own. */
export class ServerSession {
  readonly credentials: Credentials;
  readonly #address: Address;
  readonly #channel: Channel;
  #handle!: SessionHandle;

  private constructor(address: Address, { user, password }: ClusterLogin) {
    this.credentials = { user: user || ANONYMOUS, password: password || ANONYMOUS };
    this.#address = address;
    this.#channel = new Channel(address, this.credentials);
  }

  static async open(address: Address, login: ClusterLogin): Promise<ServerSession> {
    const session = new ServerSession(address, login);
    try {
      await session.#logIn(login);
      return session;
    } catch (error) {
      session.#channel.close();
      throw openingError(address, ClusterError.from(error));
    }
  }

  async product(): Promise<string> {
    const ask = (infoType: number): Promise<string | undefined> =>
      this.#channel.call('GetInfo', { sessionHandle: this.#handle, infoType }).then(
        ({ infoValue }) => infoValue?.stringValue,
        () => undefined,
      );
    const [name, version] = await Promise.all([ask(INFO_TYPE.productName), ask(INFO_TYPE.productVersion)]);
    return `${name ?? 'HiveServer2'}${version ? ` (version ${version})` : ''}`;
  }

  async start(request: OperationRequest): Promise<Operation> {
    const { operationHandle } = await this.#submit(request);
    return new Operation(this.#channel, operationHandle!, request.kind === 'statement');
  }

  /** The session's connection may be waiting for a poll, so Stop first tries another, which a load balancer may misroute. */
  async cancel({ handle: operationHandle }: Operation): Promise<void> {
    await this.#callAside('CancelOperation', { operationHandle }).catch(() =>
      this.#channel.call('CancelOperation', { operationHandle }),
    );
  }

  /** A server that cannot be told frees the operation with the session. */
  async release({ handle: operationHandle }: Operation): Promise<void> {
    await this.#channel.call('CloseOperation', { operationHandle }).catch(() => {});
  }

  async close(): Promise<void> {
    const giveUp = setTimeout(() => this.#channel.close(), this.#address.connectTimeout);
    const request = { sessionHandle: this.#handle };
    await this.#channel
      .call('CloseSession', request)
      // A server ends a session with its socket, but over HTTP it cannot tell that the client has gone.
      .catch(() =>
        this.#address.transport === 'http' ? this.#callAside('CloseSession', request) : undefined,
      )
      .catch(() => {});
    clearTimeout(giveUp);
    this.#channel.close();
  }

  #callAside<Name extends CallName>(name: Name, request: Request<Name>): Promise<Response<Name>> {
    const aside = new Channel(
      { ...this.#address, callTimeout: this.#address.connectTimeout },
      this.credentials,
    );
    return aside.call(name, request).finally(() => aside.close());
  }

  async #logIn({ database, settings = [], variables = [] }: ClusterLogin): Promise<void> {
    const { transport, url } = this.#address;
    const configuration = new Map<string, string>([
      ...settings.map(([key, value]) => [`set:hiveconf:${key}`, value] as const),
      ...variables.map(([key, value]) => [`set:hivevar:${key}`, value] as const),
    ]);
    if (database) configuration.set('use:database', database);
    if (url.parameters.has(PROXY_USER)) configuration.set(PROXY_USER, url.parameters.get(PROXY_USER)!);
    // Without SASL nobody checks a password, so none is sent.
    const username = transport === 'nosasl' ? this.credentials.user : undefined;
    const opened = await this.#channel.call('OpenSession', {
      client_protocol: CLIENT_PROTOCOL,
      username,
      configuration,
    });
    if (!opened.sessionHandle || (opened.serverProtocolVersion ?? 0) < COLUMNAR_PROTOCOL)
      throw new ClusterError('unreachable', {
        headline: 'The server is too old: Skep needs Hive 1.2 or later',
      });
    this.#handle = opened.sessionHandle;
  }

  #submit(request: OperationRequest): Promise<Response<'ExecuteStatement'>> {
    const sessionHandle = this.#handle;
    if (request.kind === 'statement')
      return this.#channel.call('ExecuteStatement', {
        sessionHandle,
        statement: request.text,
        runAsync: true,
      });
    if (request.kind === 'databases') return this.#channel.call('GetSchemas', { sessionHandle });
    const name = request.kind === 'tables' ? 'GetTables' : 'GetColumns';
    return this.#channel.call(name, { sessionHandle, schemaName: request.database, tableName: '%' });
  }
}

function openingError({ url, transport }: Address, error: ClusterError): ClusterError {
  if (error.trouble === 'refused') return new ClusterError('unreachable', error.failure);
  if (error.trouble !== 'lost') return error;
  const cause = error.explanation!;
  const hint = /certificate/i.test(cause)
    ? "To trust the cluster's own authority, add ;sslTrustStore=FILE.pem to the address."
    : /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH/.test(cause)
      ? 'Check the host and the port, and that the server is running.'
      : TRANSPORT_HINTS[transport];
  return new ClusterError('unreachable', {
    headline: `Could not connect to ${url.server}`,
    explanation: `${cause} ${hint}`,
  });
}
