import type { Failure } from '../../connection/failure.ts';
import { withoutParameters } from '../../connection/jdbc-url.ts';
import type { Outcome } from '../../connection/queries.ts';
import { HiveError } from '../../engine/errors.ts';
import { wordsOf } from '../../engine/language.ts';
import { type Field, STRING } from '../../engine/values.ts';
import { completeWord, type Completion, INTERRUPTED, INTERRUPTED_EXIT_CODE } from '../console.ts';
import type { ClientSession } from './client-session.ts';
import { Client, HIVE_VERSION, seconds } from './client.ts';
import { BEELINE_DISPLAY, withDisplaySetting } from './display.ts';
import { rowPrinter } from './formats.ts';
import { columnListing, type Listing, tableListing } from './metadata.ts';
import type { Login } from './options.ts';
import type { RowPrinter } from './row-printer.ts';

const DEFAULT_URL = 'jdbc:hive2://localhost:10000';
const MAX_RUN_DEPTH = 16;

interface Escape {
  readonly help: string;
  /** Gives an exit code, or nothing for success. */
  run(args: string[], line: string): unknown;
}

export class Beeline extends Client {
  protected readonly name = 'beeline';
  protected readonly defaults = BEELINE_DISPLAY;
  protected readonly failureExitCode = 2;
  #url = DEFAULT_URL;
  #runDepth = 0;

  /** In the order in which abbreviations are tried: `!c` connects. */
  readonly #escapes = new Map<string, Escape>(
    Object.entries({
      connect: { help: 'Open a connection: URL [USER [PASSWORD]]', run: (args) => this.#logIn(args) },
      close: { help: 'Close the connection', run: () => this.#disconnect() },
      tables: { help: 'List the tables of every database', run: ([name]) => this.#list(tableListing, name) },
      describe: { help: "List a table's columns", run: ([name]) => this.#list(columnListing, name) },
      columns: { help: 'The same as !describe', run: ([name]) => this.#list(columnListing, name) },
      run: { help: 'Run a script from the local disk', run: ([path]) => this.#runFile(path) },
      set: { help: 'Set a Beeline variable, or list them', run: ([key, value]) => this.#set(key, value) },
      outputformat: {
        help: 'Choose how rows are shown',
        run: ([format]) => this.#set('outputformat', format),
      },
      sh: { help: 'Run a shell command', run: (_, line) => this.host.runShell(line) },
      help: { help: 'Show this list', run: () => this.#help() },
      quit: { help: 'Leave Beeline', run: () => (this.hasQuit = true) },
      exit: { help: 'The same as !quit', run: () => (this.hasQuit = true) },
    } satisfies Record<string, Escape>),
  );

  protected override async start(): Promise<void> {
    if (this.options.login.url !== undefined) await super.start();
    if (this.isInteractive) this.log(`Beeline version ${HIVE_VERSION} by Skep. Type !help for its commands.`);
  }

  protected override async connect(login: Login): Promise<ClientSession> {
    const url = withoutParameters(login.url ?? DEFAULT_URL);
    this.log(`Connecting to ${url}`);
    const session = await super.connect(login);
    this.#url = url;
    if (session.product) {
      this.log(`Connected to: ${session.product}`);
      return session;
    }
    const { cluster } = this.host;
    const reach = cluster?.server
      ? `Nothing is sent to the cluster, which is at jdbc:hive2://${cluster.server}`
      : cluster
        ? 'For a real server, give its host.'
        : 'Every address leads here, and nothing is sent to it.';
    const notice = `Connected to: Skep's built-in Hive. ${reach}`;
    // Somebody who names a real server must hear, even with --silent, that it is not the one that answers.
    if (/^jdbc:hive2:\/\/(localhost|127\.0\.0\.1)?([:/]|$)/.test(url) && !cluster?.server) this.log(notice);
    else this.host.console.report(notice, 'note');
    this.log('Transaction isolation: TRANSACTION_REPEATABLE_READ');
    return session;
  }

  protected async prompts(): Promise<[string, string]> {
    const database = this.display.showdbinprompt ? ` (${this.session?.database})` : '';
    const name = this.session ? `0: ${this.#url}`.slice(0, 45) + database : 'beeline';
    return [`${name}> `, `${'. '.repeat(name.length).slice(0, name.length)}> `];
  }

  protected override async complete(beforeCursor: string): Promise<Completion> {
    if (!/^\s*!\w*$/.test(beforeCursor)) return super.complete(beforeCursor);
    return completeWord(beforeCursor, /\w*$/, this.#escapes.keys());
  }

  protected async runEscape(line: string): Promise<number> {
    const [typed = '', ...args] = wordsOf(line);
    const name = [...this.#escapes.keys()].find((key) => typed !== '' && key.startsWith(typed.toLowerCase()));
    if (!name) {
      throw new HiveError(`Unknown command: ${line}`, {
        explanation: `!help lists Beeline's commands. For one of the shell, write !sh ${line}`,
      });
    }
    const exitCode = await this.#escapes.get(name)!.run(args, line.slice(typed.length).trim());
    return typeof exitCode === 'number' ? exitCode : 0;
  }

  protected async present(_: string, { result, milliseconds }: Outcome, signal: AbortSignal): Promise<void> {
    const count = result ? await this.printRows(result, this.#printer(result.columns), signal) : 0;
    const rows = count === 1 ? '1 row' : `${count.toLocaleString('en-US').replace(/^0$/, 'No')} rows`;
    const time = this.display.showelapsedtime ? ` (${seconds(milliseconds)})` : '';
    if (!signal.aborted) this.log(`${rows} ${result ? 'selected' : 'affected'}${time}`);
  }

  protected wordFailure({ headline, code, sqlState }: Failure): string {
    if (this.session?.product) return `Error: ${headline} (state=${sqlState ?? '08S01'},code=${code ?? 0})`;
    return /^FAILED: (Semantic|Parse)Exception/.test(headline)
      ? `Error: Error while compiling statement: ${headline} (state=42000,code=${code ?? 40000})`
      : `Error: Error while processing statement: ${headline} (state=08S01,code=${code ?? 1})`;
  }

  protected wordLog(line: string): string {
    return `INFO  : ${line}`;
  }

  #printer(columns: readonly Field[]): RowPrinter {
    const javaOptions = this.host.environment.get('HADOOP_CLIENT_OPTS') ?? '';
    return rowPrinter(columns, this.display, {
      disablesQuoting: javaOptions.includes('-Ddisable.quoting.for.sv=true'),
      onSurprise: (message) => this.note({ message }),
    });
  }

  async #logIn([url, user, password]: (string | undefined)[]): Promise<number> {
    if (url === undefined) throw new HiveError('Usage: connect <url> <username> <password> [driver]');
    const ask = async (what: string, secret = false): Promise<string | typeof INTERRUPTED | undefined> =>
      this.isInteractive
        ? this.host.console.readLine({ text: `Enter ${what} for ${withoutParameters(url)}: `, secret })
        : '';
    const name = user ?? (await ask('username'));
    if (typeof name !== 'string') return INTERRUPTED_EXIT_CODE;
    const secret = password ?? (await ask('password', true));
    if (typeof secret !== 'string') return INTERRUPTED_EXIT_CODE;
    await this.connect({ url, user: name.trim(), password: secret });
    return 0;
  }

  async #disconnect(): Promise<void> {
    if (this.session) this.log(`Closing: 0: ${this.#url}`);
    await this.session?.close();
    this.session = undefined;
  }

  async #list(
    listing: (session: ClientSession, name?: string) => Promise<Listing>,
    name?: string,
  ): Promise<void> {
    const { names, rows } = await listing(await this.connected(), name);
    const printer = this.#printer(names.map((column) => ({ name: column, type: STRING })));
    await this.host.console.print(printer.page(rows) + printer.end());
  }

  async #runFile(path: string | undefined): Promise<number> {
    if (path === undefined) throw new HiveError('Usage: run <scriptfile>');
    if (this.#runDepth === MAX_RUN_DEPTH)
      throw new HiveError(`!run is nested more than ${MAX_RUN_DEPTH} deep`, {
        explanation: `Does ${path} run itself?`,
      });
    this.#runDepth++;
    try {
      return await this.runScript(await this.readScript(path));
    } finally {
      this.#runDepth--;
    }
  }

  async #set(key: string | undefined, value: string | undefined): Promise<void> {
    if (key === undefined) return this.#printPairs(Object.entries(this.display));
    if (value === undefined) throw new HiveError('Usage: set <key> <value>');
    this.options.display = withDisplaySetting(this.display, key, value);
  }

  #help(): Promise<void> {
    return this.#printPairs(Array.from(this.#escapes, ([name, { help }]) => [`!${name}`, help]));
  }

  #printPairs(pairs: readonly [string, string | number | boolean][]): Promise<void> {
    return this.host.console.print(pairs.map(([key, value]) => `${key.padEnd(21)} ${value}\n`).join(''));
  }
}
