import { create } from 'zustand';

/** The trash is shown as a list of deletions, or as the folders that Hadoop keeps it in. */
export const useTrashLayout = create<'deletions' | 'folders'>(() => 'deletions');
