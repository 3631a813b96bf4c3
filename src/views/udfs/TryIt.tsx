import { Play } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { messageOf } from '../../ui/format.ts';
import { TextField } from '../../ui/TextField.tsx';
import { useConnection } from '../workbench/connection.ts';
import { type Draft, isComplex, type Parameter } from './draft.ts';
import { type Trial, tryDraft } from './trial.ts';
import styles from './udfs.module.css';

interface Props {
  readonly draft: Draft;
  readonly onChange: (parameters: readonly Parameter[]) => void;
}

function Cell({ value }: { readonly value: string | null }): ReactNode {
  return value === null ? <i>NULL</i> : <code>{value}</code>;
}

export function TryIt({ draft, onChange }: Props): ReactNode {
  const connection = useConnection();
  const [{ trial, failure, isPending }, setState] = useState<{
    trial?: Trial;
    failure?: string;
    isPending?: boolean;
  }>({});
  const { parameters } = draft;

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (isPending) return;
    setState({ isPending: true });
    try {
      setState({ trial: await tryDraft(connection, draft) });
    } catch (error) {
      setState({ failure: messageOf(error) });
    }
  }

  return (
    <form className={styles.group} aria-label="Try it" onSubmit={submit}>
      <div className={styles.row}>
        {parameters.map((parameter, i) => (
          <TextField
            key={i}
            isCode
            label={`Value of ${parameter.name}`}
            placeholder={isComplex(parameter) ? 'HiveQL, such as array(1, 2)' : 'NULL'}
            value={parameter.sample}
            onChange={(sample) => onChange(parameters.with(i, { ...parameter, sample }))}
          />
        ))}
        <Button type="submit" icon={Play} isPending={isPending}>
          Try it
        </Button>
      </div>
      {failure && <Callout tone="error">{failure}</Callout>}
      <output className={styles.answer} aria-label="Answer">
        {trial?.args.map((value, i) => (
          <Cell key={i} value={value} />
        ))}
        {trial && (
          <>
            gives <Cell value={trial.value} />
          </>
        )}
      </output>
    </form>
  );
}
