/**
 * Counters that go up on the rare path on which a value is lost or changed. They count evaluations, not rows, and all
 * statements share them, so a change is only a hint: it tells `notes/values/row-watch.ts` that the rows are worth a look.
 */
export const signs = {
  /** A cast or a function gave NULL, or 0, for arguments that were not NULL. */
  noValue: 0,
  /** A whole number did not fit its type. */
  overflow: 0,
  /** A field of a date or a time was out of range. */
  rollover: 0,
  /** A divisor was 0. */
  zeroDivisor: 0,
};

export type Sign = keyof typeof signs;
