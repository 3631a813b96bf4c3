import { Copy, Rows3, SquareCode } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Table } from '../../../engine/catalog.ts';
import { Button } from '../../../ui/Button.tsx';
import { copyText } from '../../../ui/clipboard.ts';
import { CodeEditor } from '../../../ui/editor/CodeEditor.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { Grid } from '../../../ui/grid/Grid.tsx';
import { Toolbar } from '../../../ui/Toolbar.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { heldRows } from '../../workbench/held-rows.ts';
import { HIVEQL } from '../../workbench/hiveql.ts';
import type { Live } from '../../workbench/use-live.ts';
import { openInWorksheet } from '../../workbench/worksheet-requests.ts';
import { Loaded } from '../Loaded.tsx';
import { type Answer, ask } from '../run-statements.ts';
import { referenceTo } from '../statements.ts';
import type { TabProps } from './DefinitionTabs.tsx';

/** Asked again whenever the table is described anew, and stopped when the tab closes. */
function useAnswer(table: Table, query: string): Live<Answer> & { readonly round: number } {
  const connection = useConnection();
  const [live, setLive] = useState<Live<Answer> & { readonly round: number }>({ round: 0 });
  useEffect(() => {
    const stop = new AbortController();
    const show = (answer: Live<Answer>): void => {
      if (!stop.signal.aborted) setLive(({ round }) => ({ ...answer, round: round + 1 }));
    };
    ask(connection, table, query, stop.signal).then(
      (value) => show({ value }),
      (error: unknown) => show({ error }),
    );
    return () => stop.abort();
  }, [connection, table, query]);
  return live;
}

export function DdlTab({ table }: TabProps): ReactNode {
  function definition({ rows }: Answer): ReactNode {
    const text = `${rows.map(([line]) => line).join('\n')};\n`;
    return (
      <>
        <Toolbar label="DDL">
          <Button variant="quiet" icon={Copy} onPress={() => copyText(text)}>
            Copy
          </Button>
          <Button
            variant="quiet"
            icon={SquareCode}
            onPress={() => openInWorksheet({ title: table.name, text })}
          >
            Open in worksheet
          </Button>
        </Toolbar>
        <CodeEditor label="Table definition" language={HIVEQL} value={text} />
      </>
    );
  }
  return (
    <Loaded what="The definition" live={useAnswer(table, `SHOW CREATE TABLE ${referenceTo(table)}`)}>
      {definition}
    </Loaded>
  );
}

export function SampleTab({ table }: TabProps): ReactNode {
  const live = useAnswer(table, `SELECT * FROM ${referenceTo(table)} LIMIT 100`);
  function sample({ columns, rows }: Answer): ReactNode {
    if (rows.length === 0)
      return (
        <EmptyState icon={Rows3} title="No rows yet">
          Fill the table with LOAD DATA or INSERT.
        </EmptyState>
      );
    const unqualified = columns.map((column) => ({
      ...column,
      name: column.name.replace(`${table.name}.`, ''),
    }));
    return <Grid key={live.round} label="Sample" source={heldRows(unqualified, rows)} />;
  }
  return (
    <Loaded what="The rows" live={live}>
      {sample}
    </Loaded>
  );
}
