import { loginFor } from '../../connection/cluster/hive-server.ts';
import { type Failure, failureOf } from '../../connection/failure.ts';
import { type JdbcUrl, parseJdbcUrl } from '../../connection/jdbc-url.ts';
import { type Outcome, type ResultHandle, stageGraphsOf } from '../../connection/queries.ts';
import { type Fix, HiveError, type Note } from '../../engine/errors.ts';
import { decodeFile } from '../../engine/values.ts';
import { type Completion, INTERRUPTED, INTERRUPTED_EXIT_CODE } from '../console.ts';
import { ClientSession } from './client-session.ts';
import { ClusterClientSession } from './cluster-client-session.ts';
import { splitCommands } from './commands.ts';
import type { Display } from './display.ts';
import type { ClientHost } from './host.ts';
import { jobLines } from './job-lines.ts';
import { CLIENT_HELP, type ClientOptions, type Login, parseClientOptions } from './options.ts';
import { placeIn, type Script } from './script-file.ts';

/** The release whose answers Skep gives, as `version()` says too. */
export const HIVE_VERSION = '3.1.2';

const MAX_SOURCE_DEPTH = 20;

/** What `beeline` and `hive` have in common: their flags, scripts, the conversation, and running a statement. */
export abstract class Client {
  protected readonly host: ClientHost;
  protected options!: ClientOptions;
  protected session?: ClientSession;
  /** The user is at the console, and can be asked. */
  protected isInteractive = false;
  protected hasQuit = false;
  #wasSentToServer = false;
  #sourceDepth = 0;

  protected abstract readonly name: string;
  protected abstract readonly defaults: Display;
  protected abstract readonly failureExitCode: number;

  constructor(host: ClientHost) {
    this.host = host;
  }

  /** The prompts for the first line of a statement, and for the lines after it. */
  protected abstract prompts(): Promise<readonly [first: string, next: string]>;
  /** What follows a `!`. Gives an exit code. */
  protected abstract runEscape(line: string): Promise<number>;
  /** Prints the rows, and what the client says around them. */
  protected abstract present(statement: string, outcome: Outcome, signal: AbortSignal): Promise<void>;
  protected abstract wordFailure(failure: Failure): string;
  protected abstract wordLog(line: string): string;

  /** Gives the exit code. */
  async run(args: readonly string[]): Promise<number> {
    try {
      this.options = parseClientOptions(args, this.defaults);
      const { help, version } = this.options;
      if (!help && !version) return await this.#work();
      await this.host.console.print(
        help
          ? `Usage: ${this.name} [options]\n${CLIENT_HELP}`
          : `Hive ${HIVE_VERSION}, as Skep simulates it\n`,
      );
      return 0;
    } catch (error) {
      this.#reportError(error);
      return this.options ? this.failureExitCode : 1;
    } finally {
      await this.session?.close();
    }
  }

  protected get display(): Display {
    return this.options.display;
  }

  protected log(message: string): void {
    if (!this.display.silent) this.host.console.report(message, 'log');
  }

  protected note({ message, fix }: Pick<Note, 'message' | 'fix'>): void {
    this.host.console.report(`Note: ${message}${advice(fix)}`, 'note');
  }

  /** Called once, before any command. */
  protected async start(): Promise<void> {
    await this.connect(this.options.login);
  }

  /** An address leads to a real server if the host can reach it, and otherwise to the built-in engine. */
  protected async connect(login: Login): Promise<ClientSession> {
    await this.session?.close();
    this.session = undefined;
    const { cluster } = this.host;
    // An address that cannot be read may have been meant for a server too.
    this.#wasSentToServer = cluster !== undefined;
    const url = parseJdbcUrl(login.url ?? 'jdbc:hive2://');
    const isReal = cluster && url.server !== '' && (cluster.server ?? url.server) === url.server;
    this.#wasSentToServer = Boolean(isReal);
    const { user } = login;
    const password = isReal && login.asksPassword ? await this.#askPassword(url) : login.password;
    const session = isReal
      ? await ClusterClientSession.open(await cluster.connect(login.url!), loginFor(url, { user, password }))
      : new ClientSession(this.host.connection);
    const assignments = isReal ? this.options.assignments : this.#builtInAssignments(url, user);
    try {
      for (const assignment of assignments) await session.ask(`SET ${assignment}`);
      const wanted = url.database ?? this.options.database;
      if (wanted) await session.ask(`USE \`${wanted.replaceAll('`', '``')}\``);
    } catch (error) {
      await session.close();
      throw error;
    }
    return (this.session = session);
  }

  /** Connects, if that has not been done. */
  protected async connected(): Promise<ClientSession> {
    // What was meant for a server must not run on the built-in engine instead.
    if (!this.session && this.#wasSentToServer)
      throw new HiveError('No current connection', {
        explanation: '!connect jdbc:hive2:// opens the built-in Hive.',
      });
    return this.session ?? this.connect(this.options.login);
  }

  protected async complete(beforeCursor: string): Promise<Completion> {
    return (await this.session?.complete(beforeCursor)) ?? { start: 0, candidates: [] };
  }

  protected async readScript(path: string): Promise<Script> {
    return { path, text: decodeFile(await this.host.readFile(path), path) };
  }

  /** What runs before all else, unless `-i` is given. */
  protected async startupScripts(): Promise<Script[]> {
    return [];
  }

  protected runScript(script: Script): Promise<number> {
    const { finished, unfinished } = splitCommands(script.text);
    return this.#inTurn(unfinished ? [...finished, unfinished] : finished, async ({ text, start }) => {
      const exitCode = await this.#tryCommand(text);
      // Hive counts an error's line from the start of its statement.
      if (exitCode === this.failureExitCode && script.path !== undefined)
        this.host.console.report(`That statement starts on ${placeIn(script, start)}.`, 'note');
      return exitCode;
    });
  }

  /** Hands the printer each page of a result. Gives the number of rows. */
  protected async printRows(
    result: ResultHandle,
    printer: { page(rows: ResultHandle['firstRows']): string; end(): string },
    signal: AbortSignal,
  ): Promise<number> {
    let count = 0;
    const print = (rows: ResultHandle['firstRows']): Promise<void> => {
      count += rows.length;
      return this.host.console.print(printer.page(rows));
    };
    await this.session!.readRows(result, print, signal);
    await this.host.console.print(printer.end());
    return count;
  }

  async #askPassword({ server }: JdbcUrl): Promise<string> {
    const typed = await this.host.console.readLine({ text: `Enter password for ${server}: `, secret: true });
    if (typeof typed !== 'string') throw new HiveError('No password was given');
    return typed;
  }

  #builtInAssignments(url: JdbcUrl, user?: string): string[] {
    const { directory, settings = [] } = this.host;
    const name = user || this.host.user;
    const assignment = ([key, value]: readonly [string, string]): string => `${key}=${value}`;
    return [
      ...Array.from(settings, assignment),
      ...(name ? [`user.name=${name}`] : []),
      `system:user.dir=${directory}`,
      ...this.options.assignments,
      ...url.settings.map(assignment),
      ...url.variables.map((variable) => `hivevar:${assignment(variable)}`),
    ];
  }

  async #work(): Promise<number> {
    const { queries, file, initFiles } = this.options;
    const scripts: Script[] =
      file === undefined ? queries.map((text) => ({ text })) : [await this.readScript(file)];
    const input = scripts.length === 0 ? await this.host.readInput() : undefined;
    if (input !== undefined) scripts.push({ text: input });
    this.isInteractive = scripts.length === 0;
    const openings = await Promise.all(initFiles.map((path) => this.readScript(path)));
    scripts.unshift(...(openings.length > 0 ? openings : await this.startupScripts()));
    await this.start();
    const exitCode = await this.#inTurn(scripts, (script) => this.runScript(script));
    if (!this.isInteractive || exitCode !== 0) return exitCode;
    // A Ctrl+C between two statements must not reach the command line that started the client.
    return this.host.console.interruptible(() => this.#converse());
  }

  async #converse(): Promise<number> {
    let unfinished = '';
    while (!this.hasQuit) {
      const line = await this.host.console.readLine({
        text: (await this.prompts())[unfinished ? 1 : 0],
        history: 'hiveql',
        complete: (beforeCursor) => this.complete(beforeCursor),
      });
      if (line === undefined) break;
      const commands = splitCommands(line === INTERRUPTED ? '' : `${unfinished}\n${line}`);
      unfinished = commands.unfinished?.text ?? '';
      await this.#inTurn(commands.finished, ({ text }) => this.#tryCommand(text));
    }
    return 0;
  }

  #tryCommand(command: string): Promise<number> {
    return this.#runCommand(command).catch((error: unknown) => {
      this.#reportError(error);
      return this.failureExitCode;
    });
  }

  protected async ignoresFailures(): Promise<boolean> {
    return this.display.force;
  }

  /** Ends at the first failure, unless failures are ignored. Ctrl-C ends it even then. */
  async #inTurn<T>(items: readonly T[], run: (item: T) => Promise<number>): Promise<number> {
    let exitCode = 0;
    for (const item of items) {
      if (this.hasQuit || exitCode === INTERRUPTED_EXIT_CODE) break;
      if (exitCode !== 0 && !(await this.ignoresFailures())) break;
      exitCode = (await run(item)) || exitCode;
    }
    return exitCode;
  }

  async #runCommand(command: string): Promise<number> {
    if (command.startsWith('!')) return this.runEscape(command.slice(1).trim());
    if (/^(exit|quit)$/i.test(command)) {
      this.hasQuit = true;
      return 0;
    }
    if (/^(hdfs|hadoop)\s/.test(command)) {
      if (this.session?.product)
        throw new HiveError(
          `That is a command of the shell, and would not reach the cluster. Within ${this.name}, write dfs -ls;`,
        );
      this.note({
        message: `That is a command of the shell, so Skep runs it there. Within ${this.name}, write dfs -ls;`,
      });
      return this.host.runShell(command);
    }
    if (this.display.verbose) this.host.console.report(command, 'log');
    const session = await this.connected();
    const statement = command.replace(
      /\$\{env:(\w+)\}/g,
      (text, name: string) => this.host.environment.get(name) ?? text,
    );
    const sourced = /^source\s+(\S+)$/i.exec(statement)?.[1];
    if (sourced) return this.#source(session, sourced);
    return this.host.console.interruptible((signal) => this.#runStatement(session, statement, signal));
  }

  /** The client runs `source` itself, so that each statement's rows are printed. */
  async #source(session: ClientSession, typed: string): Promise<number> {
    if (this.#sourceDepth >= MAX_SOURCE_DEPTH)
      throw new HiveError(`source is nested more than ${MAX_SOURCE_DEPTH} deep`);
    const bare = typed.replace(/^(['"])(.*)\1$/, '$2');
    // Only the session knows its variables.
    const path = /^[^'\\]*\$\{[^'\\]*$/.test(bare) ? await session.ask(`SELECT '${bare}'`) : bare;
    const script = await this.readScript(path ?? bare);
    this.#sourceDepth++;
    return this.runScript(script).finally(() => this.#sourceDepth--);
  }

  async #runStatement(session: ClientSession, statement: string, signal: AbortSignal): Promise<number> {
    const outcome = await session.execute(statement, {
      signal,
      onProgress: (progress) => {
        // Each client has its own words for the end of a statement.
        if (progress.kind === 'log' && !/^OK\b/.test(progress.line))
          this.log(session.product ? progress.line : this.wordLog(progress.line));
      },
    });
    const { status, failure, result, notes } = outcome;
    try {
      if (status === 'succeeded') {
        await this.#logJobs(session, outcome);
        await this.present(statement, outcome, signal);
      }
    } finally {
      if (result) await session.connection.queries.release(result.id);
    }
    for (const note of notes) this.note(note);
    if (failure) {
      this.host.console.report(this.wordFailure(failure), 'error');
      const explanation = `${failure.explanation ?? ''}${advice(failure.fix)}`.trim();
      if (explanation) this.host.console.report(explanation, 'note');
      return this.failureExitCode;
    }
    if (status === 'stopped')
      this.host.console.report(
        `Query was cancelled${outcome.isOnCluster ? '' : ', and changed nothing'}.`,
        'error',
      );
    return signal.aborted ? INTERRUPTED_EXIT_CODE : 0;
  }

  async #logJobs(session: ClientSession, outcome: Outcome): Promise<void> {
    if (this.display.silent) return;
    const stageGraphs = await stageGraphsOf(outcome, session.connection.queries);
    const launched = stageGraphs.filter(({ job }) => job && !job.isFetchOnly);
    if (launched.length === 0) return;
    const isTez = /=tez$/i.test((await session.ask('SET hive.execution.engine')) ?? '');
    for (const line of jobLines(launched, isTez)) this.log(this.wordLog(line));
  }

  #reportError(error: unknown): void {
    const { headline, explanation } = failureOf(error);
    this.host.console.report(headline, 'error');
    if (explanation) this.host.console.report(explanation, 'note');
  }
}

/** A terminal has no button for a fix, so it shows the statement. */
function advice(fix: Fix | undefined): string {
  return fix?.kind === 'run' ? `\nTo fix it: ${fix.script.replace(/;?\s*$/, ';')}` : '';
}

export function seconds(milliseconds: number): string {
  return `${Math.round(milliseconds) / 1000} seconds`;
}
