import { Database } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Connection } from '../../connection/connection.ts';
import { Select } from '../../ui/Select.tsx';
import { useLive } from '../workbench/use-live.ts';

const readDatabases = ({ catalog }: Connection): Promise<string[]> => catalog.listDatabases();

interface DatabaseSelectProps {
  readonly isLabelled?: boolean;
  readonly value: string;
  readonly onChange: (database: string) => void;
  readonly className?: string;
}

export function DatabaseSelect({ isLabelled, ...props }: DatabaseSelectProps): ReactNode {
  const names = new Set([...(useLive(readDatabases, 'catalog').value ?? []), props.value]);
  return (
    <Select
      {...props}
      {...(isLabelled ? { label: 'Database' } : { 'aria-label': 'Database' })}
      icon={Database}
      options={Array.from(names, (name) => ({ value: name, label: name }))}
    />
  );
}
