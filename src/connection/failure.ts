import { type Fix, HiveError, type Span } from '../engine/errors.ts';

/** An error as plain data, which loses nothing on its way between threads. */
export interface Failure {
  /** As Hive would say it. */
  readonly headline: string;
  /** Our own plain explanation. */
  readonly explanation?: string;
  /** Hive's error number. */
  readonly code?: number;
  /** Present if a HiveServer2 sent the error. */
  readonly sqlState?: string;
  readonly span?: Span;
  readonly fix?: Fix;
}

export function failureOf(error: unknown): Failure {
  if (!(error instanceof HiveError))
    return { headline: error instanceof Error ? error.message : String(error) };
  const { headline, explanation, code, span, fix } = error;
  return { headline, explanation, code, span, fix };
}

export function errorOf({ headline, ...details }: Failure): HiveError {
  return new HiveError(headline, details);
}
