import { withoutPasswords } from '../../connection/passwords.ts';
import type { Remainder } from './remainder.ts';

/* What a script has left to do outlasts a reload of its tab, or the only way on would be to run it all again. */

const keyOf = (worksheetId: string): string => `skep:remainder:1:${worksheetId}`;

export function keptRemainder(worksheetId: string): Remainder | undefined {
  return (JSON.parse(sessionStorage.getItem(keyOf(worksheetId)) ?? 'null') as Remainder | null) ?? undefined;
}

/** Without a remainder, forgets the one that was kept. A script that holds a password is not kept. */
export function keepRemainder(worksheetId: string, remainder?: Remainder): void {
  sessionStorage.removeItem(keyOf(worksheetId));
  if (!remainder || withoutPasswords(remainder.source) !== remainder.source) return;
  try {
    sessionStorage.setItem(keyOf(worksheetId), JSON.stringify(remainder));
  } catch {
    // A script of several megabytes does not fit. Retry and Skip then last until the reload.
  }
}
