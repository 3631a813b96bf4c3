import { ChevronRight, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Note } from '../../../engine/errors.ts';
import { Button, IconButton } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import styles from './results.module.css';

interface Props {
  readonly notes: readonly Note[];
  readonly remedies: (note: Note) => ReactNode;
}

/** Notes above a result, one at a time, so that they leave room for the rows. */
export function NotePager({ notes, remedies }: Props): ReactNode {
  const [index, setIndex] = useState(0);
  const note = notes[index];
  if (!note) return null;
  const actions = (
    <>
      {remedies(note)}
      {notes.length > 1 && (
        <Button size="small" variant="quiet" onPress={() => setIndex((index + 1) % notes.length)}>
          Note {index + 1} of {notes.length}
          <ChevronRight />
        </Button>
      )}
      <IconButton size="small" icon={X} label="Hide notes (LOG keeps them)" onPress={() => setIndex(-1)} />
    </>
  );
  return (
    <div className={styles.pager}>
      <Callout tone="note" actions={actions}>
        {note.message}
      </Callout>
    </div>
  );
}
