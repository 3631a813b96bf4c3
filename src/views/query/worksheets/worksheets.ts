import { createStore } from 'zustand';
import type { StoredDocument } from '../../../connection/documents.ts';
import type { Shelf } from '../../../connection/shelf.ts';
import { newId } from '../../workbench/ids.ts';

export interface Worksheet {
  readonly id: string;
  readonly title: string;
  readonly text: string;
  /** What the user has typed in the form of `${variables}`. */
  readonly variables: readonly (readonly [name: string, value: string])[];
}

interface WorksheetsState {
  /** Empty only until the stored ones have been read. */
  readonly all: readonly Worksheet[];
  readonly activeId?: string;
}

/**
 * The open worksheets. Every change is stored at once, and other tabs' changes show here.
 * When two tabs change one worksheet at the same moment, both versions are kept.
 */
export class Worksheets {
  readonly state = createStore<WorksheetsState>(() => ({ all: [] }));
  readonly #shelf: Shelf<Worksheet>;
  readonly #onFailure: (error: unknown) => void;
  /** The stored version that each worksheet here descends from. */
  readonly #versions = new Map<string, string | undefined>();
  readonly #unsaved = new Set<string>();
  #work: Promise<void> = Promise.resolve();

  constructor(shelf: Shelf<Worksheet>, activeId: string | undefined, onFailure: (error: unknown) => void) {
    this.#shelf = shelf;
    this.#onFailure = onFailure;
    this.state.setState({ activeId });
    this.#enqueue(async () => {
      try {
        for (const stored of await shelf.list()) this.#adopt(stored.id, stored);
      } finally {
        this.#show(this.#all);
      }
    });
    shelf.subscribe((ids) => this.#enqueue(() => this.#catchUp(ids)));
  }

  get hasUnsaved(): boolean {
    return this.#unsaved.size > 0;
  }

  /** Resolves when the reads and writes begun so far are over. */
  settled(): Promise<void> {
    return this.#work;
  }

  activate(id: string): void {
    if (this.#find(id)) this.state.setState({ activeId: id });
  }

  /** Shows the worksheet that already has this id or text, if any, rather than a second one. */
  open(content: Partial<Worksheet>): Worksheet {
    const twin = this.#all.find(
      ({ id, title, text }) => id === content.id || (title === content.title && text === content.text),
    );
    const worksheet = twin ?? this.#create(content);
    if (!twin) {
      const isPlaceholder = (id: string): boolean => !this.#versions.has(id) && !this.#unsaved.has(id);
      this.#show([...this.#all.filter(({ id }) => !content.text || !isPlaceholder(id)), worksheet]);
      for (const { id } of this.#all) if (isPlaceholder(id)) this.#store(id);
    }
    this.activate(worksheet.id);
    return worksheet;
  }

  change(id: string, change: Partial<Worksheet>): void {
    this.#show(this.#all.map((worksheet) => (worksheet.id === id ? { ...worksheet, ...change } : worksheet)));
    this.#store(id);
  }

  close(id: string): void {
    this.#show(this.#all.filter((worksheet) => worksheet.id !== id));
    this.#store(id);
  }

  get #all(): readonly Worksheet[] {
    return this.state.getState().all;
  }

  #find(id: string): Worksheet | undefined {
    return this.#all.find((worksheet) => worksheet.id === id);
  }

  #create(
    { id = newId(), title, text = '', variables = [] }: Partial<Worksheet>,
    others = this.#all,
  ): Worksheet {
    const numbers = others.map((other) => Number(/^Worksheet(\d+)$/.exec(other.title)?.[1] ?? 0));
    return { id, title: title ?? `Worksheet${Math.max(0, ...numbers) + 1}`, text, variables };
  }

  /** There is always a worksheet to type in, and one is always active. */
  #show(worksheets: readonly Worksheet[]): void {
    const all = worksheets.length > 0 ? worksheets : [this.#create({}, [])];
    const { activeId } = this.state.getState();
    const place = this.#all.findIndex(({ id }) => id === activeId);
    const active = all.find(({ id }) => id === activeId) ?? all[Math.max(0, place)] ?? all.at(-1)!;
    this.state.setState({ all, activeId: active.id });
  }

  #adopt(id: string, { version, value }: StoredDocument<Worksheet>): void {
    this.#versions.set(id, version);
    const all = this.#find(id)
      ? this.#all.map((old) => (old.id === id ? value : old))
      : [...this.#all, value];
    this.state.setState({ all });
  }

  #enqueue(task: () => Promise<void>): void {
    this.#work = this.#work.then(task).catch(this.#onFailure);
  }

  #store(id: string): void {
    this.#unsaved.add(id);
    this.#enqueue(async () => {
      for (const unsaved of this.#unsaved) await this.#write(unsaved);
    });
  }

  async #write(id: string): Promise<void> {
    const worksheet = this.#find(id);
    if (!worksheet) {
      await this.#shelf.remove(id);
      this.#versions.delete(id);
    } else {
      const { saved, current } = await this.#shelf.save(id, worksheet, this.#versions.get(id));
      this.#versions.set(id, current?.version);
      if (!saved) {
        if (current) this.#keepAside(current.value);
        return this.#write(id);
      }
    }
    if (this.#find(id) === worksheet) this.#unsaved.delete(id);
  }

  #keepAside(theirs: Worksheet): void {
    const copy = { ...theirs, id: newId(), title: `${theirs.title} (other tab)` };
    this.#show([...this.#all, copy]);
    this.#unsaved.add(copy.id);
  }

  async #catchUp(ids: readonly string[]): Promise<void> {
    for (const id of ids) {
      const stored = await this.#shelf.get(id);
      if (this.#unsaved.has(id) || stored?.version === this.#versions.get(id)) continue;
      if (stored) {
        this.#adopt(id, stored);
      } else {
        this.#versions.delete(id);
        this.#show(this.#all.filter((worksheet) => worksheet.id !== id));
      }
    }
  }
}
