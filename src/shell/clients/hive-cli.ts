import type { Failure } from '../../connection/failure.ts';
import { withoutParameters } from '../../connection/jdbc-url.ts';
import type { Outcome } from '../../connection/queries.ts';
import { COMMAND_START } from '../../engine/language.ts';
import { Client, seconds } from './client.ts';
import { BEELINE_DISPLAY, type Display } from './display.ts';
import { rowPrinter } from './formats.ts';
import type { RowPrinter } from './row-printer.ts';
import type { Script } from './script-file.ts';

function withBreaksEscaped(printer: RowPrinter): RowPrinter {
  const escaped = (cell: string | null): string | null =>
    cell && cell.replaceAll('\r', '\\r').replaceAll('\n', '\\n');
  return { ...printer, page: (rows) => printer.page(rows.map((row) => row.map(escaped))) };
}

/** The `hive` command of Hive 1 and 2, which most handouts show. */
export class HiveCli extends Client {
  protected readonly name = 'hive';
  protected readonly defaults: Display = { ...BEELINE_DISPLAY, outputformat: 'plain', showheader: false };
  protected readonly failureExitCode = 1;

  protected override async start(): Promise<void> {
    await super.start();
    const { url } = this.options.login;
    if (this.session!.product) this.log(`Connected to: ${this.session!.product}`);
    else if (url)
      this.note({ message: `This is Skep's own Hive. Nothing is sent to ${withoutParameters(url)}` });
  }

  protected override async startupScripts(): Promise<Script[]> {
    const home = this.host.environment.get('HOME');
    return home === undefined
      ? []
      : this.readScript(`${home}/.hiverc`).then(
          (script) => [script],
          () => [],
        );
  }

  protected async prompts(): Promise<[string, string]> {
    const session = await this.connected();
    const name = (await session.isOn('hive.cli.print.current.db')) ? `hive (${session.database})` : 'hive';
    return [`${name}> `, `${' '.repeat(name.length)}> `];
  }

  protected override async ignoresFailures(): Promise<boolean> {
    return (await this.session?.isOn('hive.cli.errors.ignore')) || super.ignoresFailures();
  }

  protected runEscape(line: string): Promise<number> {
    return this.host.runShell(line);
  }

  protected async present(
    statement: string,
    { result, milliseconds }: Outcome,
    signal: AbortSignal,
  ): Promise<void> {
    // SET, ADD and dfs bypass Hive's driver, and so print their lines and nothing else.
    const isQuery = !COMMAND_START.test(statement);
    if (isQuery) this.log('OK');
    let count = 0;
    if (result) {
      const showheader =
        isQuery && (this.display.showheader || (await this.session!.isOn('hive.cli.print.header')));
      const printer = rowPrinter(
        result.columns,
        { ...this.display, showheader },
        { onSurprise: (message) => this.note({ message }) },
      );
      const escapesBreaks = await this.session!.isOn('hive.cli.print.escape.crlf');
      count = await this.printRows(result, escapesBreaks ? withBreaksEscaped(printer) : printer, signal);
    }
    const fetched = count > 0 ? `, Fetched: ${count} row(s)` : '';
    if (isQuery && !signal.aborted) this.log(`Time taken: ${seconds(milliseconds)}${fetched}`);
  }

  protected wordFailure({ headline }: Failure): string {
    return headline;
  }

  protected wordLog(line: string): string {
    return line;
  }
}
