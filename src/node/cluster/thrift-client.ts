import { randomUUID } from 'node:crypto';
import {
  ClusterError,
  type ClusterLogin,
  type HiveServer,
  loginFor,
  type OpenedSession,
  type OperationRequest,
  type OperationStatus,
  type Page,
} from '../../connection/cluster/hive-server.ts';
import { DEFAULT_DATABASE } from '../../engine/running.ts';
import type { Address } from './address.ts';
import type { Operation } from './operation.ts';
import { ServerSession } from './server-session.ts';

/** In milliseconds. A handle that has not been used for so long is closed, since its page may be gone. */
interface IdleLimits {
  readonly session: number;
  readonly operation: number;
}

const IDLE_LIMITS: IdleLimits = { session: 2 * 3_600_000, operation: 15 * 60_000 };

interface OpenSession {
  readonly session: ServerSession;
  readonly idle: NodeJS.Timeout;
}

interface OpenOperation {
  readonly operation: Operation;
  readonly owner: OpenSession;
  readonly idle: NodeJS.Timeout;
}

/** The HiveServer2 at one address, over Thrift. The server's own handles never leave it. */
export class ThriftClient implements HiveServer {
  readonly #address: Address;
  readonly #limits: IdleLimits;
  readonly #sessions = new Map<string, OpenSession>();
  readonly #operations = new Map<string, OpenOperation>();

  constructor(address: Address, limits = IDLE_LIMITS) {
    this.#address = address;
    this.#limits = limits;
  }

  /** `host:port` */
  get server(): string {
    return this.#address.url.server;
  }

  async open(given: ClusterLogin): Promise<OpenedSession> {
    const login = loginFor(this.#address.url, given);
    const session = await ServerSession.open(this.#address, login);
    const id = randomUUID();
    this.#sessions.set(id, { session, idle: setTimeout(() => this.close(id), this.#limits.session).unref() });
    const database = login.database?.toLowerCase() ?? DEFAULT_DATABASE;
    return { id, user: session.credentials.user, database, product: await session.product() };
  }

  async start(sessionId: string, request: OperationRequest): Promise<string> {
    const owner = this.#sessions.get(sessionId);
    if (!owner) throw new ClusterError('expired', { headline: 'The session has ended' });
    owner.idle.refresh();
    const operation = await owner.session.start(request);
    const id = randomUUID();
    this.#operations.set(id, {
      operation,
      owner,
      idle: setTimeout(() => this.release(id), this.#limits.operation).unref(),
    });
    return id;
  }

  async poll(id: string): Promise<OperationStatus> {
    return this.#use(id).operation.poll();
  }

  async fetch(id: string, rowCount: number, from: 'next' | 'first'): Promise<Page> {
    return this.#use(id).operation.fetch(rowCount, from);
  }

  async cancel(id: string): Promise<void> {
    const { operation, owner } = this.#use(id);
    await owner.session.cancel(operation);
  }

  async release(id: string): Promise<void> {
    const open = forget(this.#operations, id);
    await open?.owner.session.release(open.operation);
  }

  async close(id: string): Promise<void> {
    const open = forget(this.#sessions, id);
    for (const [other, { owner }] of this.#operations) if (owner === open) forget(this.#operations, other);
    await open?.session.close();
  }

  async closeAll(): Promise<void> {
    await Promise.all(Array.from(this.#sessions.keys(), (id) => this.close(id)));
  }

  #use(id: string): OpenOperation {
    const open = this.#operations.get(id);
    if (!open) throw new ClusterError('expired', { headline: 'The server no longer holds this statement' });
    open.idle.refresh();
    open.owner.idle.refresh();
    return open;
  }
}

function forget<T extends { readonly idle: NodeJS.Timeout }>(
  handles: Map<string, T>,
  id: string,
): T | undefined {
  const open = handles.get(id);
  clearTimeout(open?.idle);
  handles.delete(id);
  return open;
}
