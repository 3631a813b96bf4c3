import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../../../ui/Badge.tsx';
import { OneShotButton } from '../../../ui/OneShotButton.tsx';
import { useConnection } from '../connection.ts';
import { requestUndo, useTimeline } from './undo.ts';

/** It shows for as long as the step is in the history. */
export function UndoButton({ step: id }: { readonly step: string }): ReactNode {
  const connection = useConnection();
  const step = useTimeline()?.steps.find((candidate) => candidate.id === id);
  if (!step) return null;
  if (step.undone) return <Badge>Undone</Badge>;
  return (
    <OneShotButton size="small" icon={Undo2} onPress={() => void requestUndo(connection, id)}>
      Undo
    </OneShotButton>
  );
}
