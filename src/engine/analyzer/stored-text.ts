import { HiveError, type Span } from '../types/error.ts';

/** Runs the analysis of a view's or a macro's text, and blames any error on the place where it is used. */
export function withinStoredText<T>(what: string, span: Span, analyze: () => T): T {
  try {
    return analyze();
  } catch (error) {
    if (!(error instanceof HiveError)) throw error;
    const { headline, code, explanation } = error;
    const isBlamed = headline.includes(' in definition of ');
    throw new HiveError(isBlamed ? headline : `${headline} in definition of ${what}`, {
      code,
      span,
      explanation,
    });
  }
}
