import type { Note } from '../note.ts';

/** Finds a constant that works, but hardly as its writer meant. `meant` is the text that it should be. */
export type TextCheck = (
  text: string,
) => (Pick<Note, 'cause' | 'message'> & { readonly meant?: string }) | undefined;
