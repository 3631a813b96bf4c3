import { constants } from 'node:os';
import { getSystemErrorMap } from 'node:util';
import { failureOf } from '../connection/failure.ts';

/** Such as `out/000000_0: no space left on device`. Nothing unless the error is the operating system's. */
export function refusalOf(
  error: unknown,
  subject = (error as NodeJS.ErrnoException).path,
): string | undefined {
  const { errno } = error as NodeJS.ErrnoException;
  if (errno === undefined) return undefined;
  // Node has no words for this one.
  const words =
    errno === -constants.errno.EDQUOT ? 'disk quota exceeded' : getSystemErrorMap().get(errno)?.[1];
  return words && (subject === undefined ? words : `${subject}: ${words}`);
}

/** What the command prints when it ends with this error. */
export function complaintOf(error: unknown): string {
  const refusal = refusalOf(error);
  const { headline, explanation } = refusal ? { headline: refusal, explanation: '' } : failureOf(error);
  return `skep: ${headline}${explanation ? `\n${explanation}` : ''}`;
}
