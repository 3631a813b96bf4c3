import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { type FileEvent, parentOf } from '../../engine/file-system.ts';
import { Badge } from '../../ui/Badge.tsx';
import { countOf } from '../../ui/format.ts';
import { hrefTo } from './navigation.ts';
import styles from './log.module.css';

const SHOWN = 50;

const VERBS = { created: 'Created', moved: 'Moved', trashed: 'Trashed', deleted: 'Deleted' };

/** What a statement did to files. Each path leads to the folder in Files View where it is, or was. */
export function FileEvents({ events }: { readonly events: readonly FileEvent[] }): ReactNode {
  if (events.length === 0) return null;
  return (
    <ul className={styles.files} aria-label="Files">
      {events.slice(0, SHOWN).map(({ kind, path, directory, destination }, index) => (
        <li key={index}>
          <Badge>{VERBS[kind]}</Badge>
          <span>
            <a href={hrefTo('files', directory && kind === 'created' ? path : parentOf(path))}>{path}</a>
            {destination && (
              <>
                <ArrowRight role="img" aria-hidden={false} aria-label="to" />
                <a href={hrefTo('files', directory ? destination : parentOf(destination))}>{destination}</a>
              </>
            )}
          </span>
        </li>
      ))}
      {events.length > SHOWN && <li>and {countOf(events.length - SHOWN, 'more change')}</li>}
    </ul>
  );
}
