import { type ReactNode, useState } from 'react';
import type { TablePreview as Preview } from '../../../connection/files.ts';
import { type Field, isNumeric, typeName } from '../../../engine/types/type.ts';
import { Badge } from '../../../ui/Badge.tsx';
import { type DataColumn, DataTable } from '../../../ui/DataTable.tsx';
import { countOf } from '../../../ui/format.ts';
import { Grid } from '../../../ui/grid/Grid.tsx';
import type { GridSource } from '../../../ui/grid/source.ts';
import { SegmentedControl } from '../../../ui/SegmentedControl.tsx';
import { Toolbar, ToolbarSpacer } from '../../../ui/Toolbar.tsx';
import shared from '../FilesView.module.css';

const MODES = [
  { value: 'rows', label: 'Rows' },
  { value: 'schema', label: 'Schema' },
] as const;

const SCHEMA_COLUMNS: readonly DataColumn<Field>[] = [
  { label: 'Column', width: 260, render: ({ name }) => name },
  { label: 'Type', render: ({ type }) => <code>{typeName(type)}</code> },
];

function gridSource({ columns, rows }: Preview): GridSource {
  return {
    columns: columns.map(({ name, type }) => ({ name, type: typeName(type), isNumeric: isNumeric(type) })),
    rowCount: rows.length,
    read: async ({ rowStart, rowEnd, columnStart, columnEnd }) =>
      rows.slice(rowStart, rowEnd).map((row) => row.slice(columnStart, columnEnd)),
  };
}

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
        <Grid label="File contents" source={gridSource(table)} />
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
