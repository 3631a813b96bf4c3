import { type ReactNode, useState } from 'react';
import type { TablePreview as Preview } from '../../../connection/files.ts';
import { type Field, typeName } from '../../../engine/values.ts';
import { Badge } from '../../../ui/Badge.tsx';
import { type DataColumn, DataTable } from '../../../ui/DataTable.tsx';
import { countOf } from '../../../ui/format.ts';
import { Grid } from '../../../ui/grid/Grid.tsx';
import { SegmentedControl } from '../../../ui/SegmentedControl.tsx';
import { Toolbar, ToolbarSpacer } from '../../../ui/Toolbar.tsx';
import { heldRows } from '../../workbench/held-rows.ts';
import shared from '../FilesView.module.css';

const MODES = [
  { value: 'rows', label: 'Rows' },
  { value: 'schema', label: 'Schema' },
] as const;

const SCHEMA_COLUMNS: readonly DataColumn<Field>[] = [
  { label: 'Column', width: 260, render: ({ name }) => name },
  { label: 'Type', render: ({ type }) => <code>{typeName(type)}</code> },
];

export function TablePreview({ table }: { readonly table: Preview }): ReactNode {
  const [mode, setMode] = useState<(typeof MODES)[number]['value']>('rows');
  const { format, columns, rows, truncated } = table;
  return (
    <>
      <Toolbar label="Preview">
        <Badge>{format}</Badge>
        <span className={shared.muted}>
          {countOf(columns.length, 'column')}, {truncated && 'the first '}
          {countOf(rows.length, 'row')}
        </span>
        <ToolbarSpacer />
        <SegmentedControl label="Show" options={MODES} value={mode} onChange={setMode} />
      </Toolbar>
      {mode === 'rows' ? (
        <Grid label="File contents" source={heldRows(columns, rows)} />
      ) : (
        <DataTable
          label="Schema"
          columns={SCHEMA_COLUMNS}
          items={columns}
          keyOf={({ name }) => name}
          empty={null}
        />
      )}
    </>
  );
}
