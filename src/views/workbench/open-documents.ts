import { createStore } from 'zustand';
import type { StoredDocument } from '../../connection/documents.ts';
import type { Shelf } from '../../connection/shelf.ts';
import { newId } from './ids.ts';

/** So many closed documents can be reopened. Older ones are deleted. */
const KEPT_CLOSED = 100;

/** Something that the user edits under a tab of its own, such as a worksheet. Its fields hold JSON. */
export interface TitledDocument {
  readonly id: string;
  readonly title: string;
  /** When a browser tab closed it. */
  readonly closedAt?: number;
  /** Another browser tab has edited it since it was closed, so new tabs still show it. */
  readonly isStillUsed?: boolean;
}

/** What `OpenDocuments` needs to know of one type of document. */
export interface DocumentKind<T> {
  /** An empty document, named to go beside the others. */
  blank(others: readonly T[]): T;
  /** Nothing is lost with a blank document. */
  isBlank(document: T): boolean;
  /** A stored document in today's form. */
  upgrade(stored: T): T | Promise<T>;
}

export interface TabHost<T> {
  /** What only this browser tab remembers, across reloads. */
  readonly memory: Pick<Storage, 'getItem' | 'setItem'>;
  onFailure(error: unknown): void;
  /** Two tabs changed the same field at once, and this tab's version has become a copy. */
  onCopy(copy: T): void;
}

interface DocumentsState<T> {
  /** Empty only until the stored ones have been read. */
  readonly all: readonly T[];
  readonly activeId?: string;
}

/** Where a document of this tab is stored, and the stored form that it descends from. */
interface Origin<T> {
  readonly storedId: string;
  readonly version?: string;
  readonly base?: T;
}

/** Under this key, a tab's memory has the id of the shelf's document that is in front. */
export const activeKey = (shelf: string): string => `skep.active.${shelf}`;
const openKey = (storedId: string): string => `skep.open.${storedId}`;
const isSame = (first: unknown, second: unknown): boolean => JSON.stringify(first) === JSON.stringify(second);

/** `theirs` with the fields that `mine` has changed since `base`; nothing if both changed one differently. */
function merge<T extends TitledDocument>(base: T | undefined, mine: T, theirs: T): T | undefined {
  const merged = { ...theirs };
  for (const key of Object.keys({ ...base, ...mine }) as (keyof T)[]) {
    if (isSame(mine[key], base?.[key])) continue;
    const isContested = !isSame(theirs[key], base?.[key]) && !isSame(theirs[key], mine[key]);
    if (isContested && key !== 'closedAt') return undefined;
    merged[key] = mine[key];
  }
  return merged;
}

/**
 * The documents of one shelf that this browser tab has open. Every change is stored at once, and other tabs' changes
 * show here. What is open is the tab's own affair: closing only marks the stored document, so other tabs keep it.
 * A document's `id` is this tab's name for it, and stays the same even if it has to become a copy.
 */
export class OpenDocuments<T extends TitledDocument> {
  readonly state = createStore<DocumentsState<T>>(() => ({ all: [] }));
  readonly #shelf: Shelf<T>;
  readonly #kind: DocumentKind<T>;
  readonly #host: TabHost<T>;
  /** Where each open document is stored. The blank one that a tab starts with has no entry until it is edited. */
  readonly #origins = new Map<string, Origin<T>>();
  readonly #unsaved = new Map<string, T>();
  #work: Promise<void> = Promise.resolve();

  constructor(shelf: Shelf<T>, kind: DocumentKind<T>, host: TabHost<T>) {
    this.#shelf = shelf;
    this.#kind = kind;
    this.#host = host;
    this.state.setState({ activeId: host.memory.getItem(activeKey(shelf.name)) ?? undefined });
    this.state.subscribe(
      ({ activeId }) =>
        activeId && host.memory.setItem(activeKey(shelf.name), this.#originOf(activeId).storedId),
    );
    this.#enqueue(() => this.#load());
    shelf.subscribe((ids) => this.#enqueue(() => this.#catchUp(ids)));
  }

  get hasUnsaved(): boolean {
    return this.#unsaved.size > 0;
  }

  /** Resolves when the reads and writes begun so far are over. */
  settled(): Promise<void> {
    return this.#work;
  }

  find(id: string | undefined): T | undefined {
    return this.#all.find((document) => document.id === id);
  }

  activate(id: string): void {
    if (this.find(id)) this.state.setState({ activeId: id });
  }

  /** Shows a new document or, if the content has an `id`, one that was closed. */
  open(content: Partial<T>): T {
    const id = content.id ?? newId();
    if (!this.find(id)) {
      const document = { ...this.#kind.blank(this.#all), ...content, id };
      const kept = this.#all.filter((other) => this.#origins.has(other.id) || this.#kind.isBlank(document));
      for (const other of kept) if (!this.#origins.has(other.id)) this.#store(other);
      this.#show([...kept, document]);
      this.change(id, { closedAt: undefined, isStillUsed: undefined } as Partial<T>);
    }
    this.activate(id);
    return this.find(id)!;
  }

  change(id: string, change: Partial<T>): void {
    const present = this.find(id);
    if (!present) return;
    const changed = { ...present, ...change };
    const document = changed.closedAt === undefined ? changed : { ...changed, isStillUsed: true };
    this.#replace(document);
    this.#store(document);
  }

  close(id: string): void {
    const document = this.find(id);
    if (!document) return;
    this.#show(this.#all.filter((other) => other !== document));
    if (this.#origins.has(id)) this.#store({ ...document, closedAt: Date.now(), isStillUsed: undefined });
  }

  /** Those that `open` can bring back, the last closed first. */
  async listClosed(): Promise<T[]> {
    await this.settled();
    const closed: T[] = [];
    for (const stored of await this.#shelf.list()) {
      const document = await this.#read(stored);
      if (this.find(document.id) || this.#unsaved.has(document.id) || this.#kind.isBlank(document)) continue;
      this.#descend(document, stored);
      closed.push(document);
    }
    return closed.sort((first, second) => (second.closedAt ?? 0) - (first.closedAt ?? 0));
  }

  get #all(): readonly T[] {
    return this.state.getState().all;
  }

  /** There is always a document to type in, and one is always active. */
  #show(documents: readonly T[]): void {
    const all = documents.length > 0 ? documents : [this.#kind.blank([])];
    const { activeId } = this.state.getState();
    const place = this.#all.findIndex(({ id }) => id === activeId);
    const active = all.find(({ id }) => id === activeId) ?? all[Math.max(0, place)] ?? all.at(-1)!;
    this.state.setState({ all, activeId: active.id });
  }

  #replace(document: T): void {
    this.state.setState({ all: this.#all.map((old) => (old.id === document.id ? document : old)) });
  }

  #originOf(id: string): Origin<T> {
    return this.#origins.get(id) ?? { storedId: id };
  }

  /** The stored id, unless a document that has become a copy still goes by it here. */
  #idFor(storedId: string): string {
    for (const [id, origin] of this.#origins) if (origin.storedId === storedId) return id;
    return this.#origins.has(storedId) ? newId() : storedId;
  }

  #descend(base: T, { id: storedId, version }: StoredDocument<T>): void {
    this.#origins.set(base.id, { storedId, version, base });
  }

  #remember(id: string): void {
    this.#host.memory.setItem(openKey(this.#originOf(id).storedId), String(this.find(id) !== undefined));
  }

  #isShownHere({ id, value: { closedAt, isStillUsed = false } }: StoredDocument<T>): boolean {
    const wasOpen = this.#host.memory.getItem(openKey(id));
    return closedAt === undefined || (wasOpen === null ? isStillUsed : wasOpen === 'true');
  }

  #enqueue(task: () => Promise<void>): void {
    this.#work = this.#work.then(task).catch((error: unknown) => this.#host.onFailure(error));
  }

  async #read({ id, value }: StoredDocument<T>): Promise<T> {
    return { ...(await this.#kind.upgrade(value)), id: this.#idFor(id) };
  }

  async #load(): Promise<void> {
    const shown: T[] = [];
    const closed: StoredDocument<T>[] = [];
    try {
      for (const stored of await this.#shelf.list()) {
        if (this.#isShownHere(stored)) {
          shown.push(await this.#read(stored));
          this.#descend(shown.at(-1)!, stored);
        } else closed.push(stored);
      }
    } finally {
      this.#show(shown);
    }
    for (const { id } of shown) this.#remember(id);
    const unused = closed.filter(({ value }) => !value.isStillUsed);
    const kept = unused
      .filter(({ value }) => !this.#kind.isBlank(value))
      .sort((first, second) => second.value.closedAt! - first.value.closedAt!)
      .slice(0, KEPT_CLOSED);
    const forgotten = unused.filter((stored) => !kept.includes(stored));
    if (forgotten.length > 0) await this.#shelf.remove(...forgotten.map(({ id }) => id));
  }

  async #catchUp(storedIds: readonly string[]): Promise<void> {
    for (const storedId of storedIds) {
      const stored = await this.#shelf.get(storedId);
      const theirs = stored && (await this.#read(stored));
      const id = theirs?.id ?? this.#idFor(storedId);
      const mine = this.find(id);
      if (this.#unsaved.has(id) || stored?.version === this.#originOf(id).version) continue;
      if (!stored || !theirs) {
        if (mine) this.#store(mine);
      } else if (mine || this.#isShownHere(stored)) {
        this.#descend(theirs, stored);
        if (mine) this.#replace(theirs);
        else this.#show([...this.#all, theirs]);
        this.#remember(id);
      }
    }
  }

  #store(document: T): void {
    this.#origins.set(document.id, this.#originOf(document.id));
    this.#unsaved.set(document.id, document);
    this.#remember(document.id);
    this.#enqueue(async () => {
      for (const id of this.#unsaved.keys()) while (this.#unsaved.has(id)) await this.#write(id);
    });
  }

  /** One attempt. If another tab wrote first, it leaves the document ready for the next. */
  async #write(id: string): Promise<void> {
    const sent = this.#unsaved.get(id)!;
    const { storedId, version, base } = this.#originOf(id);
    const { saved, current } = await this.#shelf.save(storedId, { ...sent, id: storedId }, version);
    if (!current) return void this.#origins.set(id, { storedId });
    if (saved) {
      this.#descend(sent, current);
      if (this.#unsaved.get(id) === sent) this.#unsaved.delete(id);
      return;
    }
    const theirs = await this.#read(current);
    const mine = this.#unsaved.get(id)!;
    const merged = merge(base, mine, theirs);
    const next = merged ?? { ...mine, title: `${mine.title} (copy)` };
    if (merged) this.#descend(theirs, current);
    else this.#origins.set(id, { storedId: newId() });
    this.#unsaved.set(id, next);
    this.#replace(next);
    if (merged) return;
    this.#remember(id);
    this.#host.onCopy(next);
    this.#enqueue(() => this.#catchUp([storedId]));
  }
}
