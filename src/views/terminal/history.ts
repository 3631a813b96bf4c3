import type { LocalConnection } from '../../connection/connection.ts';
import { withoutPasswords } from '../../connection/passwords.ts';
import { Shelf } from '../../connection/shelf.ts';
import { notifyFailure } from '../../ui/notifications.ts';

const KEPT_LINES = 500;

/** As in bash, a line that starts with a space is not kept. Nor is one that holds a password, or goes on with one. */
function isPrivate(line: string): boolean {
  return /^ |^\s*$|^-(?:\w\s.*\s-)?p\s/.test(line) || withoutPasswords(line) !== line;
}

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
    if (isPrivate(line)) return;
    this.#lines.set(name, withLine(this.#lines.get(name)));
    this.#writes = this.#writes
      .then(() => this.#shelf.update(name, withLine))
      .catch((error) => notifyFailure("The terminal's history was not saved", error));
  }
}
