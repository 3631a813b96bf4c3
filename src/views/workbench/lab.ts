import { createContext } from 'react';
import { create } from 'zustand';
import { navigate } from './navigation.ts';

/** Whether the workspace is that of a lab. */
export const InLabContext = createContext(false);

/** The address of the shipped lab for someone who has never seen Hive. */
export const FIRST_LAB = '#/labs?url=labs/first.lab.json';

/** The lab file that waits for the Labs view to show it. */
export const useOfferedLab = create<{ readonly file?: File }>(() => ({}));

export function offerLab(file: File): void {
  useOfferedLab.setState({ file });
  navigate('labs', '');
}
