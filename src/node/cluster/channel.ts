import { ClusterError } from '../../connection/cluster/hive-server.ts';
import { SerialQueue } from '../../connection/cluster/serial-queue.ts';
import type { Failure } from '../../connection/failure.ts';
import type { Address } from './address.ts';
import type { CallName, Request, Response, ServerError } from './cli-service.ts';
import { HttpTransport } from './http-transport.ts';
import { decodeReply, encodeCall } from './messages.ts';
import { SocketTransport } from './socket-transport.ts';
import type { Credentials, Transport } from './transport.ts';

/** How Hive, Spark and Kyuubi say that they no longer know a handle. */
const UNKNOWN_HANDLE = /^(?:[\w.]+: )?Invalid (?:Session|Operation)Handle/;

/** Calls of TCLIService on one connection, in turn. None is ever sent twice. */
export class Channel {
  readonly #server: string;
  readonly #transport: Transport;
  readonly #queue = new SerialQueue();
  #isBroken = false;

  constructor(address: Address, credentials: Credentials) {
    this.#server = address.url.server;
    this.#transport = new (address.transport === 'http' ? HttpTransport : SocketTransport)(
      address,
      credentials,
    );
  }

  call<Name extends CallName>(name: Name, request: Request<Name>): Promise<Response<Name>> {
    return this.#queue.run(() => this.#send(name, request));
  }

  close(): void {
    this.#isBroken = true;
    this.#transport.close();
  }

  async #send<Name extends CallName>(name: Name, request: Request<Name>): Promise<Response<Name>> {
    if (name !== 'OpenSession' && (this.#isBroken || this.#transport.isClosed))
      throw new ClusterError('expired', { headline: `The connection to ${this.#server} was lost` });
    const response = await this.#transport
      .exchange(encodeCall(name, request), (bytes) => decodeReply(name, bytes))
      .catch((error: NodeJS.ErrnoException) => {
        if (error instanceof ClusterError) throw error;
        this.close();
        const headline = `The connection to ${this.#server} was lost`;
        throw new ClusterError('lost', {
          headline,
          explanation: `${(error.message || error.code)?.trim()}.`,
        });
      });
    const { statusCode, errorMessage = '' } = response.status;
    if (statusCode !== 'error' && statusCode !== 'invalid-handle') return response;
    const isExpired = statusCode === 'invalid-handle' || UNKNOWN_HANDLE.test(errorMessage);
    throw new ClusterError(isExpired ? 'expired' : 'refused', serverFailure(response.status));
  }
}

/** The server's words, without the Java stack that Spark puts after them. */
export function serverFailure({ errorMessage, errorCode, sqlState }: ServerError): Failure {
  const message = errorMessage
    ?.replace(/\n\s+at [\w$./]+\([^]*/, '')
    .replace(/^org\.apache\.[\w.]+SQLException: /, '');
  return {
    headline: message?.trim() || 'The server gave no reason',
    code: errorCode,
    sqlState: sqlState ?? '',
  };
}
