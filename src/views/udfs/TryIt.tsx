import { Play } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { messageOf } from '../../ui/format.ts';
import { TextField } from '../../ui/TextField.tsx';
import { useConnection } from '../workbench/connection.ts';
import { type Draft, isComplex } from './draft.ts';
import { type Trial, tryDraft } from './trial.ts';
import styles from './udfs.module.css';

function Cell({ value }: { readonly value: string | null }): ReactNode {
  return value === null ? <i>NULL</i> : <code>{value}</code>;
}

export function TryIt({ draft }: { readonly draft: Draft }): ReactNode {
  const connection = useConnection();
  const [{ trial, failure, isPending }, setState] = useState<{
    trial?: Trial;
    failure?: string;
    isPending?: boolean;
  }>({});
  const [samples, setSamples] = useState(draft.name === '' ? ['to bee or not'] : []);
  const { parameters } = draft;

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (isPending) return;
    setState({ isPending: true });
    try {
      setState({ trial: await tryDraft(connection, draft, samples) });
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
            value={samples[i] ?? ''}
            onChange={(sample) =>
              setSamples(parameters.map((_, at) => (at === i ? sample : (samples[at] ?? ''))))
            }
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
