import { CircleStop } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Outcome } from '../../connection/queries.ts';
import { ToneIcon } from '../../ui/Callout.tsx';

/** A statement's fate at a glance. A success that earned a note shows the note's icon. */
export function StatusIcon({ status, notes }: Pick<Outcome, 'status' | 'notes'>): ReactNode {
  if (status === 'stopped') return <CircleStop />;
  return <ToneIcon tone={status === 'failed' ? 'error' : notes.length > 0 ? 'note' : 'success'} />;
}
