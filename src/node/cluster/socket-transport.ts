import { connect, isIP, type Socket } from 'node:net';
import { connect as connectSecurely } from 'node:tls';
import { ClusterError } from '../../connection/cluster/hive-server.ts';
import type { Address } from './address.ts';
import { type Credentials, checkMessageSize, type Transport, timeoutError } from './transport.ts';

const SASL = { start: 1, ok: 2, bad: 3, error: 4, complete: 5 };
const KEEP_ALIVE_MILLISECONDS = 60_000;

function framed(payload: Buffer): Buffer {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(payload.length);
  return Buffer.concat([length, payload]);
}

/** Nothing until the whole frame is there. */
function unframed(bytes: Buffer): Buffer | undefined {
  if (bytes.length < 4) return undefined;
  const length = bytes.readUInt32BE();
  checkMessageSize(length);
  return bytes.length < 4 + length ? undefined : bytes.subarray(4, 4 + length);
}

/** The binary transport: bare Thrift messages or, after a SASL PLAIN login, each in a frame. */
export class SocketTransport implements Transport {
  readonly #socket: Socket;
  readonly #address: Address;
  readonly #ready: Promise<void>;
  #chunks: Buffer[] = [];
  #failure?: Error;
  #wake?: () => void;

  constructor(address: Address, credentials: Credentials) {
    const { host, port, tls } = address;
    this.#address = address;
    this.#socket = tls
      ? connectSecurely({
          host,
          port,
          ...tls,
          rejectUnauthorized: true,
          servername: isIP(host) ? undefined : host,
        })
      : connect({ host, port });
    this.#socket
      .setNoDelay()
      .setKeepAlive(true, KEEP_ALIVE_MILLISECONDS)
      .on('data', (chunk: Buffer) => {
        this.#chunks.push(chunk);
        this.#wake?.();
      })
      .on('error', (error) => this.#fail(error))
      .on('end', () => this.#fail(new Error('The server closed the connection')));
    this.#ready = this.#within(address.connectTimeout, () => this.#logIn(credentials));
  }

  get isClosed(): boolean {
    return this.#failure !== undefined;
  }

  async exchange<T>(message: Buffer, decode: (bytes: Buffer) => T | undefined): Promise<T> {
    await this.#ready;
    const isFramed = this.#address.transport === 'sasl';
    return this.#within(this.#address.callTimeout, () => {
      this.#socket.write(isFramed ? framed(message) : message);
      return this.#receive((bytes) => {
        const answer = isFramed ? unframed(bytes) : bytes;
        // Every Thrift struct ends with a zero, which spares most attempts to read half a message.
        return answer?.at(-1) === 0 ? decode(answer) : undefined;
      });
    });
  }

  close(): void {
    this.#fail(new Error('The connection is closed'));
  }

  async #logIn({ user, password }: Credentials): Promise<void> {
    let isConnected = false;
    this.#socket.once(this.#address.tls ? 'secureConnect' : 'connect', () => {
      isConnected = true;
      this.#wake?.();
    });
    await this.#receive(() => isConnected || undefined);
    if (this.#address.transport !== 'sasl') return;
    const step = (status: number, text: string): Buffer[] => [Buffer.of(status), framed(Buffer.from(text))];
    this.#socket.write(
      Buffer.concat([...step(SASL.start, 'PLAIN'), ...step(SASL.complete, `\0${user}\0${password}`)]),
    );
    const { status, reason } = await this.#receive((bytes) => {
      if (bytes.length > 0 && !Object.values(SASL).includes(bytes[0]!))
        throw new Error('The answer is not SASL');
      const payload = unframed(bytes.subarray(1));
      return payload && { status: bytes[0], reason: payload.toString() };
    });
    if (status !== SASL.complete) throw loginRefusal(reason);
  }

  async #receive<T>(decode: (bytes: Buffer) => T | undefined): Promise<T> {
    try {
      for (;;) {
        const bytes = Buffer.concat(this.#chunks);
        this.#chunks = [bytes];
        checkMessageSize(bytes.length);
        const answer = decode(bytes);
        if (answer !== undefined) return answer;
        if (this.#failure) throw this.#failure;
        // Going on only at the next turn of the event loop lets all that has arrived be read at once.
        await new Promise((resolve) => (this.#wake = () => setImmediate(resolve)));
      }
    } finally {
      this.#chunks = [];
    }
  }

  async #within<T>(milliseconds: number, work: () => Promise<T>): Promise<T> {
    const timer = setTimeout(() => this.#fail(timeoutError(milliseconds)), milliseconds);
    return work().finally(() => clearTimeout(timer));
  }

  #fail(error: Error): void {
    this.#failure ??= error;
    this.#socket.destroy();
    this.#wake?.();
  }
}

function loginRefusal(reason: string): ClusterError {
  return /mechanism/i.test(reason)
    ? new ClusterError('unreachable', {
        headline: `The server takes no password: ${reason}`,
        explanation: 'It most likely wants Kerberos, with which Skep cannot log in.',
      })
    : new ClusterError('login', { headline: `The server refused the user or the password: ${reason}` });
}
