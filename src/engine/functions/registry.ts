import { totals } from './aggregates/totals.ts';
import { accessors } from './collections/access.ts';
import { constructors } from './collections/constructors.ts';
import type { FunctionDefinition } from './definition.ts';
import { arithmeticOperators } from './operators/arithmetic.ts';
import { bitOperators } from './operators/bits.ts';
import { comparisonOperators } from './operators/comparison.ts';
import { conditionalFunctions } from './operators/conditional.ts';
import { logicalOperators } from './operators/logic.ts';
import { intervalLiterals } from './operators/time-arithmetic.ts';
import { likeOperators } from './regex/like.ts';
import { regexpFunctions } from './regex/regexp.ts';

/** The built-in functions under the headings of the manual. */
export const families: ReadonlyMap<string, readonly FunctionDefinition[]> = new Map(
  Object.entries<FunctionDefinition[]>({
    Operators: [...arithmeticOperators, ...comparisonOperators, ...logicalOperators, ...bitOperators],
    Conditions: conditionalFunctions,
    Patterns: [...likeOperators, ...regexpFunctions],
    'Dates and times': intervalLiterals,
    Collections: [...constructors, ...accessors],
    Aggregates: totals,
  }),
);

export const allFunctions: readonly FunctionDefinition[] = [...families.values()].flat();

const byName = new Map(
  allFunctions.flatMap((definition) =>
    [definition.name, ...(definition.aliases ?? [])].map((name) => [name, definition]),
  ),
);

/** By its name or an alias, in any letter case. */
export function findFunction(name: string): FunctionDefinition | undefined {
  return byName.get(name.toLowerCase());
}
