import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import * as v from 'valibot';
import {
  BRIDGE_PATH,
  type BridgeAnswer,
  type ClusterDescription,
  PAGE_HEADER,
} from '../../connection/cluster/bridge-protocol.ts';
import { ClusterError } from '../../connection/cluster/hive-server.ts';
import type { Address } from './address.ts';
import { ThriftClient } from './thrift-client.ts';

const MAX_REQUEST_BYTES = 16 << 20;
const MAX_PAGE_ROWS = 100_000;
const LOOPBACK_NAMES = ['127.0.0.1', 'localhost', '[::1]'];

const Id = v.string();
const Pairs = v.optional(v.array(v.tuple([v.string(), v.string()])));
const Text = v.optional(v.string());
const Login = v.strictObject({
  user: Text,
  password: Text,
  database: Text,
  settings: Pairs,
  variables: Pairs,
});
const OperationRequest = v.variant('kind', [
  v.strictObject({ kind: v.literal('statement'), text: v.string() }),
  v.strictObject({ kind: v.literal('databases') }),
  v.strictObject({ kind: v.picklist(['tables', 'columns']), database: v.string() }),
]);
const RowCount = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_PAGE_ROWS));

/** Gives the call to make, or nothing if the arguments are wrong. */
type Method = (args: unknown) => ((client: ThriftClient) => unknown) | undefined;

function method<const Items extends v.TupleItems>(
  items: Items,
  perform: (client: ThriftClient, ...args: v.InferOutput<v.StrictTupleSchema<Items, undefined>>) => unknown,
): Method {
  return (args) => {
    const parsed = v.safeParse(v.strictTuple(items), args);
    return parsed.success ? (client) => perform(client, ...parsed.output) : undefined;
  };
}

const METHODS = new Map(
  Object.entries({
    describe: method([], (client): ClusterDescription => ({ server: client.server })),
    leave: method([], (client) => client.closeAll()),
    open: method([Login], (client, login) => client.open(login)),
    start: method([Id, OperationRequest], (client, session, request) => client.start(session, request)),
    poll: method([Id], (client, operation) => client.poll(operation)),
    fetch: method([Id, RowCount, v.picklist(['next', 'first'])], (client, ...args) => client.fetch(...args)),
    cancel: method([Id], (client, operation) => client.cancel(operation)),
    release: method([Id], (client, operation) => client.release(operation)),
    close: method([Id], (client, session) => client.close(session)),
  }),
);

/** Lets the workbench, and no other page, use one HiveServer2. No call takes an address, and nothing is logged. */
export class Bridge {
  readonly token = randomBytes(24).toString('base64url');
  readonly #address: Address;
  /** One for each page, whose sessions end when it leaves. */
  readonly #clients = new Map<string, ThriftClient>();

  constructor(address: Address) {
    this.#address = address;
  }

  /** Answers a request for the bridge, and passes on any other. */
  readonly handle = (request: IncomingMessage, response: ServerResponse, next: () => void): void => {
    if (!isForLoopback(request)) return void response.writeHead(403).end();
    if (!request.url?.startsWith(`/${BRIDGE_PATH}`)) return next();
    void this.#answer(request).then((answer) => {
      if (typeof answer === 'number') return response.writeHead(answer, { Connection: 'close' }).end();
      response.writeHead(200, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' });
      return response.end(JSON.stringify(answer));
    });
  };

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#clients.values(), (client) => client.closeAll()));
  }

  #clientOf(page: string): ThriftClient {
    if (!this.#clients.has(page)) this.#clients.set(page, new ThriftClient(this.#address));
    return this.#clients.get(page)!;
  }

  /** A number is the status with which the request is refused. */
  async #answer(request: IncomingMessage): Promise<BridgeAnswer | number> {
    const { origin, host, authorization = '', 'content-length': length } = request.headers;
    if (request.method !== 'POST') return 405;
    if (origin !== `http://${host}`) return 403;
    if (!isSameSecret(authorization, `Bearer ${this.token}`)) return 401;
    if (!(Number(length) <= MAX_REQUEST_BYTES)) return 413;
    const args = await json(request).catch(() => undefined);
    const call = METHODS.get(request.url!.slice(BRIDGE_PATH.length + 1))?.(args);
    if (!call) return 400;
    try {
      return { value: await call(this.#clientOf(String(request.headers[PAGE_HEADER]))) };
    } catch (error) {
      const { trouble, failure } = ClusterError.from(error);
      return { trouble, failure };
    }
  }
}

/** Any other name may belong to a site that has pointed it at this machine. Any port will do, for an SSH tunnel. */
function isForLoopback({ headers }: IncomingMessage): boolean {
  return LOOPBACK_NAMES.includes(headers.host?.replace(/:\d+$/, '') ?? '');
}

function isSameSecret(given: string, wanted: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(wanted)];
  return a.length === b.length && timingSafeEqual(a, b);
}
