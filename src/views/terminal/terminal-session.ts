import { FitAddon } from '@xterm/addon-fit';
import { type ITerminalOptions, Terminal } from '@xterm/xterm';
import { Shelf } from '../../connection/shelf.ts';
import { joinPath } from '../../engine/file-system.ts';
import { Shell } from '../../shell/shell.ts';
import type { PickedEntry } from '../../ui/DropZone.tsx';
import { countOf, formatBytes, messageOf } from '../../ui/format.ts';
import { perWorkspace, type WorkbenchConnection } from '../workbench/connection.ts';
import { SETTINGS_SHELF } from '../workbench/saved-settings.ts';
import { mainSessionOf } from '../workbench/session.ts';
import { runTask } from '../workbench/tasks.ts';
import { FONT_SIZE, token } from './appearance.ts';
import { History } from './history.ts';
import { TerminalConsole } from './terminal-console.ts';
import { WorkerInterpreter } from './worker-interpreter.ts';

const SCROLLBACK_LINES = 10_000;

const GREETING = `This shell shares HDFS and the tables with the other views. Try:
  hdfs dfs -ls /       look at HDFS
  beeline              run HiveQL; so does hive
  ls                   see the local disk; files that you drop here land in it
`;

/** The terminal of a workspace, with the shell that runs in it. */
class TerminalSession {
  readonly #terminal = new Terminal({
    convertEol: true,
    fontFamily: token('font-code'),
    fontSize: FONT_SIZE,
    lineHeight: 1.2,
    fontWeightBold: 600,
    minimumContrastRatio: 4.5,
    scrollback: SCROLLBACK_LINES,
  });
  readonly console: TerminalConsole;
  readonly #connection: WorkbenchConnection;
  readonly #fit = new FitAddon();
  #shell?: Promise<Shell>;

  constructor(connection: WorkbenchConnection) {
    this.#connection = connection;
    this.console = new TerminalConsole(this.#terminal, new History(connection));
    this.#terminal.loadAddon(this.#fit);
    this.#terminal.attachCustomKeyEventHandler((event) => !this.#belongsToBrowser(event));
  }

  /** Shows the terminal in this element, and starts the shell the first time. */
  async show(parent: HTMLElement): Promise<void> {
    // xterm measures a character once, so the font must be there.
    await Promise.allSettled([document.fonts.load(`${FONT_SIZE}px ${token('font-code')}`)]);
    if (this.#terminal.element) parent.append(this.#terminal.element);
    else this.#terminal.open(parent);
    this.fit();
    this.#terminal.focus();
    await (this.#shell ??= this.#logIn());
  }

  configure(options: ITerminalOptions): void {
    this.#terminal.options = options;
  }

  fit(): void {
    this.#fit.fit();
  }

  /** Into the working directory. A name that is taken gets a number, so that no drop loses a file. */
  async receive(files: readonly PickedEntry[]): Promise<void> {
    const { directory } = await this.#shell!;
    const uploads = files.map(({ path, file }) => ({ path: joinPath(directory, path), data: file }));
    const what = files.length === 1 ? files[0]!.path : countOf(files.length, 'file');
    const size = formatBytes(files.reduce((sum, { file }) => sum + (file?.size ?? 0), 0));
    this.console.report(`Copying ${what} (${size})...`, 'log');
    await runTask(`Uploading ${what}`, async (watch) => {
      const taken = await this.#connection.files.existing(
        uploads.flatMap(({ path, data }) => (data ? path : [])),
      );
      await this.#connection.files.upload(uploads, 'keep-both', watch);
      for (const { name } of taken)
        this.console.report(`${name} was there already, so the new one has _copy_ in its name.`, 'note');
      this.console.report(`Saved to ${directory.replace('file://', '')}`, 'log');
    });
    this.#terminal.focus();
  }

  /** All that can still be scrolled to. */
  transcript(): string {
    const { active } = this.#terminal.buffer;
    let text = '';
    for (let row = 0; row < active.length; row++) {
      const goesOn = active.getLine(row + 1)?.isWrapped === true;
      text += active.getLine(row)!.translateToString(!goesOn) + (goesOn ? '' : '\n');
    }
    return `${text.trimEnd()}\n`;
  }

  async #logIn(): Promise<Shell> {
    const connection = this.#connection;
    const main = mainSessionOf(connection);
    await main.ready;
    const settings = new Shelf<string>(connection, SETTINGS_SHELF);
    const shell = new Shell({
      connection,
      cluster: connection.clusterAccess,
      console: this.console,
      interpreter: new WorkerInterpreter(),
      user: main.summary.getState().user,
      settings: async () => new Map((await settings.list()).map(({ id, value }) => [id, value])),
    });
    this.console.report(GREETING, 'log');
    void this.#keepOpen(shell).catch((error: unknown) => this.console.report(messageOf(error), 'error'));
    return shell;
  }

  /** As if the keyboard had sent this. */
  type(keys: string): void {
    this.#terminal.input(keys);
    this.#terminal.focus();
  }

  /** Ctrl-D ends a conversation, but there is nothing to log out to. */
  async #keepOpen(shell: Shell): Promise<never> {
    for (;;) await shell.converse();
  }

  /** Copy, paste, and Shift+Tab as the keyboard's way out. */
  #belongsToBrowser({ key, ctrlKey, shiftKey }: KeyboardEvent): boolean {
    if (key === 'Tab') return shiftKey;
    return ctrlKey && (key === 'v' || (key === 'c' && this.#terminal.hasSelection()));
  }
}

export const terminalSessionOf = perWorkspace((connection) => new TerminalSession(connection));
