import { RotateCcw, Square } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { ImportRequest, ReadOptions } from '../../../connection/imports.ts';
import { nameOf } from '../../../engine/file-system.ts';
import { tableNameFor } from '../../../importer/names.ts';
import { tableStatement } from '../../../importer/statement.ts';
import { Button } from '../../../ui/Button.tsx';
import { countOf, formatBytes, messageOf } from '../../../ui/format.ts';
import { notify } from '../../../ui/notifications.ts';
import { Loading, ProgressBar } from '../../../ui/Progress.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import { Bar, ToolbarSpacer } from '../../../ui/Toolbar.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { previewTable } from '../../workbench/preview-table.ts';
import type { UploadSource } from '../../workbench/upload-table.ts';
import { DatabaseSelect } from '../DatabaseSelect.tsx';
import { scriptOf, StatementPreview } from '../StatementPreview.tsx';
import { checkedName } from '../statements.ts';
import { Preview } from './Preview.tsx';
import { ReadOptionsForm } from './ReadOptionsForm.tsx';
import { Remarks } from './Remarks.tsx';
import { useColumnEdits } from './use-column-edits.ts';
import { useInspection } from './use-inspection.ts';
import shared from '../tables.module.css';
import styles from './upload.module.css';

interface UploadFormProps {
  readonly upload: UploadSource;
  readonly database: string;
  /** Shown before the buttons. */
  readonly aside: ReactNode;
  readonly onCancel: () => void;
  readonly onCreated: (database: string, table: string) => void;
}

interface Creation {
  readonly stop: AbortController;
  readonly fraction?: number;
}

export function UploadForm({
  upload,
  database: current,
  aside,
  onCancel,
  onCreated,
}: UploadFormProps): ReactNode {
  const { imports } = useConnection();
  const { source } = upload;
  const [database = current, setDatabase] = useState<string>();
  const [name, setName] = useState(() =>
    tableNameFor(typeof source === 'string' ? nameOf(source) : source.name),
  );
  const [options, setOptions] = useState<ReadOptions>(upload.options ?? {});
  const { edits, setEdits, clear: clearEdits, follow } = useColumnEdits();
  const [creation, setCreation] = useState<Creation>();
  const [refusal, setRefusal] = useState<{ readonly of: unknown; readonly message: string }>();
  const request = useMemo(
    (): ImportRequest => ({
      ...upload,
      options: { ...options, delimiter: options.delimiter || undefined },
      columns: edits,
    }),
    [upload, options, edits],
  );
  const attempt = useMemo(() => ({ request, database, name }), [request, database, name]);
  const { inspection, error, isReading, fraction } = useInspection(request);
  follow(inspection?.ownNames);
  const script = scriptOf(() => {
    if (!inspection) throw new Error('It will be shown once the file has been read.');
    return tableStatement(`${database}.${checkedName(name, 'table')}`, inspection.fields);
  });
  const obstacle = error ? messageOf(error) : inspection?.problem;
  const questionCount = inspection?.questions.length ?? 0;
  const isReady = script.statements && !isReading && !obstacle && questionCount === 0;
  const stop = creation?.stop;
  useEffect(() => () => stop?.abort(), [stop]);

  function choose(change: ReadOptions): void {
    const inForce = { ...inspection?.options, ...options };
    const isOtherTable = (['format', 'part'] as const).some(
      (key) => key in change && change[key] !== inForce[key],
    );
    if (!isOtherTable) return setOptions({ ...options, ...change });
    // What was chosen for one sheet, such as leaving out its total, could take rows from the next.
    const { format, encoding } = options;
    setOptions({ format, encoding, ...change });
    clearEdits();
  }

  function reset(): void {
    setOptions({});
    clearEdits();
  }

  async function create(): Promise<void> {
    const table = checkedName(name, 'table');
    const started = new AbortController();
    setCreation({ stop: started });
    try {
      const { rowCount } = await imports.create(request, `${database}.${table}`, {
        signal: started.signal,
        onProgress: ({ done, total }) => setCreation({ stop: started, fraction: done / total }),
      });
      const action = { label: 'Query', perform: () => previewTable(database, table) };
      notify({ tone: 'success', title: `Created ${table}`, detail: countOf(rowCount, 'row'), action });
      onCreated(database, table);
    } catch (failure) {
      setRefusal({
        of: attempt,
        message: started.signal.aborted ? 'Stopped. No table was made.' : messageOf(failure),
      });
    }
    setCreation(undefined);
  }

  return (
    <div className={shared.page}>
      <Bar className={shared.titleBar}>
        <h2>Upload Table</h2>
        <span className={shared.remark}>
          {typeof source === 'string' ? source : `${source.name}, ${formatBytes(source.size)}`}
        </span>
        <ToolbarSpacer />
        {questionCount > 0 && (
          <span className={shared.remark}>{countOf(questionCount, 'question')} to answer first</span>
        )}
        {aside}
        {stop ? (
          <Button icon={Square} onPress={() => stop.abort()}>
            Stop
          </Button>
        ) : (
          <Button onPress={onCancel}>Cancel</Button>
        )}
        <Button variant="primary" isDisabled={!isReady} isPending={stop !== undefined} onPress={create}>
          Create
        </Button>
      </Bar>
      <div className={styles.progress}>
        {creation ? (
          <ProgressBar label="Creating the table" fraction={creation.fraction} />
        ) : (
          isReading && fraction !== undefined && <ProgressBar label="Reading the file" fraction={fraction} />
        )}
      </div>
      <div className={styles.halves} inert={stop !== undefined}>
        <div className={styles.options}>
          <TextField label="Table Name" isCode value={name} onChange={setName} />
          <DatabaseSelect isLabelled value={database} onChange={setDatabase} />
          <ReadOptionsForm inspection={inspection} options={options} onChange={choose} />
          {Object.keys(options).length > 0 && (
            <Button icon={RotateCcw} className={styles.reset} onPress={reset}>
              Reset options and answers
            </Button>
          )}
          <StatementPreview script={script} />
        </div>
        <div className={shared.page}>
          <Remarks
            inspection={error ? undefined : inspection}
            failure={obstacle ?? (refusal?.of === attempt ? refusal.message : undefined)}
            onChoose={choose}
          />
          {!error &&
            (inspection ? (
              <Preview inspection={inspection} edits={edits} onEdit={setEdits} />
            ) : (
              <Loading label="Reading the file" />
            ))}
        </div>
      </div>
    </div>
  );
}
