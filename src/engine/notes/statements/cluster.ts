import type { Note } from '../note.ts';

export const STOPPED_ON_CLUSTER: Note = {
  cause: 'stopped-on-cluster',
  message:
    'The cluster does not always take back what a stopped statement has already written. Check before you run it again.',
};
