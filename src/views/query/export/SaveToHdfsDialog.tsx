import { type ReactNode, useState } from 'react';
import { homeDirectory, joinPath, nameOf, parentOf } from '../../../engine/file-system.ts';
import type { ExportFormat } from '../../../exporter/formats.ts';
import { Checkbox } from '../../../ui/Checkbox.tsx';
import { FormDialog } from '../../../ui/Dialog.tsx';
import { notify } from '../../../ui/notifications.ts';
import { Select } from '../../../ui/Select.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { navigate } from '../../workbench/navigation.ts';
import { useSession } from '../../workbench/session.ts';
import { describeExport, type Exportable, exportRows, runExport } from './exports.ts';

const FORMATS: readonly { value: ExportFormat; label: string; extension: string }[] = [
  { value: 'plain-csv', label: 'CSV, with every value unchanged', extension: '.csv' },
  { value: 'csv', label: 'CSV for a spreadsheet, with formulas disarmed', extension: '.csv' },
  { value: 'json', label: 'JSON', extension: '.json' },
  { value: 'parquet', label: 'Parquet', extension: '.parquet' },
  { value: 'xlsx', label: 'Excel', extension: '.xlsx' },
];

export default function SaveToHdfsDialog({
  rows,
  onClose,
}: {
  readonly rows: Exportable;
  readonly onClose: () => void;
}): ReactNode {
  const connection = useConnection();
  const { files } = connection;
  const home = homeDirectory(useSession().user);
  const [path, setPath] = useState(joinPath(home, `${rows.title.replace(/[^\p{L}\p{N}-]+/gu, '_')}.csv`));
  const [format, setFormat] = useState<ExportFormat>('plain-csv');
  const [mayReplace, setMayReplace] = useState(false);

  function chooseFormat(chosen: ExportFormat): void {
    setFormat(chosen);
    setPath(
      path.replace(/\.(?:csv|json|parquet|xlsx)$/i, FORMATS.find(({ value }) => value === chosen)!.extension),
    );
  }

  function choosePath(typed: string): void {
    setPath(typed);
    const named = FORMATS.filter(({ extension }) => typed.toLowerCase().endsWith(extension)).map(
      ({ value }) => value,
    );
    if (named.length > 0 && !named.includes(format)) setFormat(named[0]!);
  }

  async function save(): Promise<void> {
    const target = path.trim();
    const existing = await files.stat(target);
    if (target.endsWith('/') || (existing && existing.kind !== 'file'))
      throw new Error(`${target} is a folder. Add a name for the file.`);
    if (existing && !mayReplace)
      throw new Error(`${target} exists already. Choose another name, or replace it.`);
    void runExport(nameOf(target), async (watch) => {
      const exported = await exportRows(connection, rows, format, watch);
      await files.upload([{ path: target, data: exported.data }], mayReplace ? 'replace' : 'refuse', {
        signal: watch.signal,
      });
      const saved = (await files.stat(target))?.path ?? target;
      notify({
        tone: 'success',
        title: `Saved ${saved}`,
        detail: describeExport(exported, rows),
        action: { label: 'Show', perform: () => navigate('files', parentOf(saved)) },
      });
    });
  }

  return (
    <FormDialog
      title="Save To HDFS"
      submitLabel="Save"
      isSubmitDisabled={path.trim() === ''}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField
        label="Path"
        description="Missing folders are made."
        isCode
        autoFocus
        value={path}
        onChange={choosePath}
      />
      <Select label="Format" options={FORMATS} value={format} onChange={chooseFormat} />
      <Checkbox isSelected={mayReplace} onChange={setMayReplace}>
        Replace a file of this name, moving it to the trash
      </Checkbox>
    </FormDialog>
  );
}
