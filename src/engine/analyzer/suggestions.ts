import { needsBackticks } from '../syntax/keywords.ts';
import type { Name } from '../syntax/tree/name.ts';
import type { HiveErrorDetails } from '../types/error.ts';
import { nearestName } from '../types/nearest-name.ts';

const MOST_NAMES_LISTED = 30;

export function listNames(names: readonly string[]): string {
  const listed = names.slice(0, MOST_NAMES_LISTED).join(', ');
  return names.length > MOST_NAMES_LISTED ? `${listed}, ...` : listed;
}

/** The name as it must be typed. */
export function spelled(name: string): string {
  return needsBackticks(name) ? `\`${name.replaceAll('`', '``')}\`` : name;
}

/** An explanation that goes on to offer the nearest right name, or else says `otherwise`. */
export function suggesting(
  name: Name,
  candidates: readonly string[],
  problem: string,
  otherwise = '',
): HiveErrorDetails {
  const { span } = name;
  const meant = nearestName(name.text, candidates);
  if (meant === undefined) return { span, explanation: `${problem} ${otherwise}`.trim() };
  return {
    span,
    explanation: `${problem} Did you mean ${meant}?`,
    fix: { kind: 'edit', label: `Use ${meant}`, span, text: spelled(meant) },
  };
}
