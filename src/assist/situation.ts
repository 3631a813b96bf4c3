import { expand } from './expansion.ts';
import { type Position, positionAfter } from './position.ts';
import type { Place } from './script-checker.ts';
import { Surroundings } from './surroundings.ts';

/** What the word that starts at `start` can be, and the names around it, once the variables are filled in. */
export function situationAt(
  { text, state }: Place,
  start: number,
): { position: Position; around: Surroundings } {
  const before = expand(text.slice(0, start), state.session).text;
  // The word gets a stand-in: it may be missing, or look like a keyword, as the `on` of `online` does.
  const after = expand(text.slice(start), state.session).text.replace(/^`\w*`?|^\w*/, 'x');
  return { position: positionAfter(before), around: new Surroundings(before + after, before.length, state) };
}
