// A notebook with its results as one HTML file. React escapes all text, and the page may run and load nothing.
import type { ComponentType, ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import type { Outcome, TextRow } from '../connection/queries.ts';
import type { Scope } from '../connection/scope.ts';
import { counted } from '../engine/errors.ts';
import { type Field, isNumeric } from '../engine/values.ts';
import type { Cell } from './notebook.ts';
import style from './report.css?raw';
import { STALENESS, type Staleness } from './staleness.ts';

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const MANY_COLUMNS = 8;

interface ReportedRows {
  readonly columns: readonly Field[];
  readonly rowCount: number;
  /** The first rows. */
  readonly rows: readonly TextRow[];
}

export interface ReportedStatement extends Pick<Outcome, 'status' | 'failure' | 'notes'> {
  readonly table?: ReportedRows;
  readonly chart?: { readonly svg: string; readonly description: string };
}

export interface ReportedCell extends Cell {
  /** Absent if the cell has not run. */
  readonly statements?: readonly ReportedStatement[];
  readonly staleness?: Staleness;
}

export interface Report extends Scope {
  readonly title: string;
  /** Who made it, and when. */
  readonly byline: string;
  readonly cells: readonly ReportedCell[];
}

type MarkdownRenderer = ComponentType<{ readonly children: string }>;

function Rows({ columns, rowCount, rows }: ReportedRows): ReactNode {
  const classes = columns.map(({ type }) => (isNumeric(type) ? 'number' : undefined));
  return (
    <div className="rows">
      <table className={columns.length > MANY_COLUMNS ? 'wide' : undefined}>
        <caption>
          {rows.length < rowCount && `The first ${rows.length} of `}
          {counted(rowCount, 'row')}
        </caption>
        <thead>
          <tr>
            {columns.map(({ name }, at) => (
              <th key={at} className={classes[at]}>
                {name.slice(0, name.indexOf('.') + 1)}
                <wbr />
                {name.slice(name.indexOf('.') + 1)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, number) => (
            <tr key={number}>
              {row.map((value, at) => (
                <td key={at} className={classes[at]}>
                  {value ?? <i>NULL</i>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Statement({ status, failure, notes, table, chart }: ReportedStatement): ReactNode {
  return (
    <>
      {failure && (
        <p className="error">
          <code>{failure.headline}</code>
          <br />
          {failure.explanation}
        </p>
      )}
      {status === 'stopped' && <p className="error">Stopped.</p>}
      {notes.map(({ message }, at) => (
        <p key={at} className="note">
          {message}
        </p>
      ))}
      {table && <Rows {...table} />}
      {chart && <img alt={chart.description} src={`data:image/svg+xml,${encodeURIComponent(chart.svg)}`} />}
    </>
  );
}

function Query({ text, statements, staleness }: ReportedCell): ReactNode {
  const isQuiet = statements?.every(({ status, table }) => status === 'succeeded' && !table);
  return (
    <>
      <pre>{text.trimEnd()}</pre>
      {staleness && <p className="error">Out of date: {STALENESS[staleness]}.</p>}
      {statements?.map((statement, at) => (
        <Statement key={at} {...statement} />
      ))}
      {(!statements || isQuiet) && <p className="aside">{statements ? 'Done' : 'Not run'}</p>}
    </>
  );
}

export function printReport(
  { title, byline, database, variables, cells }: Report,
  Markdown: MarkdownRenderer,
): string {
  const facts = [byline, `database ${database}`, ...variables.map(([name, value]) => `${name} = ${value}`)];
  const page = (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <style>{style}</style>
      </head>
      <body>
        <header>
          <h1>{title}</h1>
          <p>{facts.join(' · ')}</p>
        </header>
        <main>
          {cells.map(
            (cell, at) =>
              /\S/.test(cell.text) && (
                <section key={at}>
                  {cell.kind === 'text' ? <Markdown>{cell.text}</Markdown> : <Query {...cell} />}
                </section>
              ),
          )}
        </main>
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToStaticMarkup(page)}\n`;
}
