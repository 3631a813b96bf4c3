import { SquareCode, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { FormDialog } from '../../ui/Dialog.tsx';
import { CodeEditor } from '../../ui/editor/CodeEditor.tsx';
import { messageOf } from '../../ui/format.ts';
import { Select } from '../../ui/Select.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { Toolbar, ToolbarSpacer } from '../../ui/Toolbar.tsx';
import { useConnection } from '../workbench/connection.ts';
import { HIVEQL } from '../workbench/hiveql.ts';
import { mainSessionOf } from '../workbench/session.ts';
import { openInWorksheet } from '../workbench/worksheet-requests.ts';
import { createStatement, type Draft, dropStatement, FIRST_BODIES } from './draft.ts';
import { JAVASCRIPT } from './javascript.ts';
import { ParameterList } from './ParameterList.tsx';
import { TryIt } from './TryIt.tsx';
import styles from './udfs.module.css';

const KINDS = [
  { value: 'javascript', label: 'JavaScript' },
  { value: 'hiveql', label: 'Macro' },
] as const;

const ADVICE = {
  javascript: 'The body of a function. NULL is null, dates are strings, and maps and structs are objects.',
  hiveql: 'One HiveQL expression over the parameters.',
};

interface Props {
  readonly draft: Draft;
  /** Absent for a new function. */
  readonly saved?: Draft;
  readonly onChange: (draft: Draft) => void;
  /** With what is stored now; with nothing once the function is deleted. */
  readonly onDone: (stored: Draft | undefined) => void;
}

export function UdfForm({ draft, saved, onChange, onDone }: Props): ReactNode {
  const session = mainSessionOf(useConnection());
  const [failure, setFailure] = useState<string>();
  const [isDeleting, setDeleting] = useState(false);
  const { name, language, returns, body } = draft;
  const change = (changed: Partial<Draft>): void => onChange({ ...draft, ...changed });
  const statement = createStatement(draft, saved !== undefined);
  const isSaved = saved !== undefined && createStatement(saved, true) === statement;

  async function save(): Promise<void> {
    try {
      if (!/^[a-z]\w*$/i.test(name.trim()))
        throw new Error('Give it a name: a letter, then letters, digits or underscores.');
      await session.run(statement);
      setFailure(undefined);
      onDone(draft);
    } catch (error) {
      setFailure(messageOf(error));
    }
  }

  return (
    <>
      <Toolbar label="UDF">
        <Button variant="primary" isDisabled={isSaved} onPress={save}>
          {saved ? 'Save' : 'Create'}
        </Button>
        {saved && <Badge tone={isSaved ? 'success' : 'note'}>{isSaved ? 'Saved' : 'Not saved'}</Badge>}
        <ToolbarSpacer />
        <Button
          variant="quiet"
          icon={SquareCode}
          onPress={() => openInWorksheet({ title: name || undefined, text: `${statement}\n;` })}
        >
          Open as HiveQL
        </Button>
        {saved && (
          <Button variant="quiet" icon={Trash2} onPress={() => setDeleting(true)}>
            Delete
          </Button>
        )}
      </Toolbar>
      <div className={styles.form}>
        {failure && <Callout tone="error">{failure}</Callout>}
        <div className={styles.row}>
          <TextField
            isCode
            label="UDF Name"
            value={name}
            isReadOnly={saved !== undefined}
            autoFocus={!saved}
            onChange={(typed) => change({ name: typed })}
          />
          <Select
            label="Kind"
            options={KINDS}
            value={language}
            onChange={(chosen) =>
              change({
                language: chosen,
                body: body === FIRST_BODIES[language] ? FIRST_BODIES[chosen] : body,
              })
            }
          />
          {language === 'javascript' && (
            <TextField
              isCode
              label="Returns"
              value={returns}
              onChange={(typed) => change({ returns: typed })}
            />
          )}
        </div>
        <ParameterList parameters={draft.parameters} onChange={(parameters) => change({ parameters })} />
        <div className={styles.code}>
          <p>{ADVICE[language]}</p>
          <CodeEditor
            label="Code"
            documentId={language}
            language={language === 'hiveql' ? HIVEQL : JAVASCRIPT}
            value={body}
            onChange={(typed) => change({ body: typed })}
          />
        </div>
        <TryIt draft={draft} />
      </div>
      {saved && isDeleting && (
        <FormDialog
          title="Delete UDF"
          submitLabel="Delete"
          isDanger
          onSubmit={() => session.run(dropStatement(saved)).then(() => onDone(undefined))}
          onClose={() => setDeleting(false)}
        >
          <p>Queries and views that call {saved.name} will fail.</p>
          <code>{dropStatement(saved)}</code>
        </FormDialog>
      )}
    </>
  );
}
