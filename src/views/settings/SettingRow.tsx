import { RotateCcw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SettingDefinition } from '../../engine/catalog.ts';
import { IconButton } from '../../ui/Button.tsx';
import { messageOf } from '../../ui/format.ts';
import { Select } from '../../ui/Select.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { useConnection } from '../workbench/connection.ts';
import { saveSetting } from './save-setting.ts';
import styles from './settings.module.css';

interface Props {
  readonly setting: SettingDefinition;
  /** Shown instead of the key. */
  readonly name?: string;
  readonly saved?: string;
}

export function SettingRow({ setting, name, saved }: Props): ReactNode {
  const { key, type, description } = setting;
  const connection = useConnection();
  const [draft, setDraft] = useState<{ readonly text: string; readonly over?: string }>();
  const [failure, setFailure] = useState<string>();
  const value = saved ?? setting.default;
  const typed = draft && draft.over === saved ? draft.text : value;
  const choices = type === 'boolean' ? ['true', 'false'] : typeof type === 'string' ? undefined : type;

  async function save(wanted: string): Promise<void> {
    setFailure(undefined);
    try {
      await saveSetting(connection, key, wanted);
    } catch (error) {
      setFailure(messageOf(error));
    }
  }

  function reset(): Promise<void> {
    setDraft(undefined);
    return save(setting.default);
  }

  function commit(): void {
    if (typed.trim() === '') void reset();
    else if (typed.trim() !== value || failure) void save(typed.trim());
  }

  return (
    <li>
      <div>
        {name ? <span className={styles.name}>{name}</span> : <code className={styles.name}>{key}</code>}
        <p className={styles.description}>{description}</p>
        {failure && (
          <p role="alert" className={styles.failure}>
            {failure}
          </p>
        )}
      </div>
      <span>
        {saved !== undefined && (
          <IconButton icon={RotateCcw} label={`Reset ${name ?? key}`} onPress={reset} />
        )}
      </span>
      {choices ? (
        <Select
          aria-label={key}
          options={choices.map((choice) => ({ value: choice, label: choice }))}
          value={choices.find((choice) => choice.toLowerCase() === value.toLowerCase()) ?? value}
          onChange={save}
        />
      ) : (
        <TextField
          aria-label={name ?? key}
          isCode
          isInvalid={failure !== undefined}
          value={typed}
          onChange={(text) => setDraft({ text, over: saved })}
          onBlur={commit}
          onKeyDown={(event) => (event.key === 'Enter' ? commit() : event.continuePropagation())}
        />
      )}
    </li>
  );
}
