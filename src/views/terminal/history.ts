import type { LocalConnection } from '../../connection/connection.ts';
import { Shelf } from '../../connection/shelf.ts';
import { notifyFailure } from '../../ui/notifications.ts';

const KEPT_LINES = 500;

/** As in bash, a line that starts with a space is not kept. Nor is one that holds a password. */
const PRIVATE = /^ |^\s*$|\b(beeline|hive)\b.*\s-p\s|^!c\w*(\s+\S+){3}|password=/i;

/** The lines typed at each kind of prompt, kept with the workspace. */
export class History {
  readonly #shelf: Shelf<string[]>;
  readonly #lines = new Map<string, string[]>();
  #writes: Promise<unknown> = Promise.resolve();

  constructor(connection: LocalConnection) {
    this.#shelf = new Shelf(connection, 'terminal-history');
  }

  async lines(name: string): Promise<readonly string[]> {
    if (!this.#lines.has(name)) this.#lines.set(name, (await this.#shelf.get(name))?.value ?? []);
    return this.#lines.get(name)!;
  }

  add(name: string, line: string): void {
    const withLine = (lines: string[] = []): string[] =>
      lines.at(-1) === line ? lines : [...lines, line].slice(-KEPT_LINES);
    if (PRIVATE.test(line)) return;
    this.#lines.set(name, withLine(this.#lines.get(name)));
    this.#writes = this.#writes
      .then(() => this.#shelf.update(name, withLine))
      .catch((error) => notifyFailure("The terminal's history was not saved", error));
  }
}
