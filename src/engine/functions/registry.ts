import { collectors } from './aggregates/collect.ts';
import { hypotheticalRanks } from './aggregates/hypothetical.ts';
import { ngramFunctions } from './aggregates/ngrams.ts';
import { percentiles } from './aggregates/percentiles.ts';
import { covariances } from './aggregates/regression.ts';
import { totals } from './aggregates/totals.ts';
import { moments } from './aggregates/variance.ts';
import { accessors } from './collections/access.ts';
import { arrayFunctions } from './collections/arrays.ts';
import { constructors } from './collections/constructors.ts';
import { unionFunctions } from './collections/unions.ts';
import { castWithFormat } from './dates/cast-format.ts';
import { timeConversions } from './dates/conversions.ts';
import { timeFields } from './dates/fields.ts';
import { timeShifts } from './dates/shifts.ts';
import type { FunctionDefinition } from './definition.ts';
import { jsonFunctions } from './documents/json.ts';
import { urlFunctions } from './documents/url.ts';
import { xpathFunctions } from './documents/xpath.ts';
import { encodings } from './encodings/charsets.ts';
import { digests } from './encodings/digests.ts';
import { masks } from './encodings/masks.ts';
import { geometryAccessors } from './geospatial/accessors.ts';
import { geometryConstructors } from './geospatial/constructors.ts';
import { geometryConversions } from './geospatial/conversions.ts';
import { geometryOperations } from './geospatial/operations.ts';
import { geometryRelations } from './geospatial/relations.ts';
import { baseFunctions } from './maths/bases.ts';
import { elementaryFunctions } from './maths/elementary.ts';
import { numberFunctions } from './maths/numbers.ts';
import { roundingFunctions } from './maths/rounding.ts';
import { arithmeticOperators } from './operators/arithmetic.ts';
import { bitOperators } from './operators/bits.ts';
import { castFunctions } from './operators/casts.ts';
import { comparisonOperators } from './operators/comparison.ts';
import { conditionalFunctions } from './operators/conditional.ts';
import { logicalOperators } from './operators/logic.ts';
import { intervalLiterals } from './operators/time-arithmetic.ts';
import { reflection } from './reflection/reflect.ts';
import { likeOperators } from './regex/like.ts';
import { regexpFunctions } from './regex/regexp.ts';
import { sessionFunctions } from './session.ts';
import { cuttingFunctions } from './strings/cutting.ts';
import { formattingFunctions } from './strings/formatting.ts';
import { inFile } from './strings/in-file.ts';
import { joiningFunctions } from './strings/joining.ts';
import { rewritingFunctions } from './strings/rewriting.ts';
import { searchingFunctions } from './strings/searching.ts';
import { sentenceFunctions } from './strings/sentences.ts';
import { surrogateKey } from './surrogate-key.ts';
import { exploders } from './tables/explode.ts';
import { neighbours } from './windows/neighbours.ts';
import { ranks } from './windows/ranks.ts';

/** The built-in functions under the headings of the manual. */
export const families: ReadonlyMap<string, readonly FunctionDefinition[]> = new Map(
  Object.entries<FunctionDefinition[]>({
    Operators: [...arithmeticOperators, ...comparisonOperators, ...logicalOperators, ...bitOperators],
    Conditions: conditionalFunctions,
    Conversions: [...castFunctions, castWithFormat],
    Numbers: [...roundingFunctions, ...numberFunctions, ...elementaryFunctions, ...baseFunctions],
    Text: [
      ...joiningFunctions,
      ...cuttingFunctions,
      ...searchingFunctions,
      inFile,
      ...rewritingFunctions,
      ...formattingFunctions,
      ...sentenceFunctions,
    ],
    Patterns: [...likeOperators, ...regexpFunctions],
    'Dates and times': [...timeConversions, ...timeFields, ...timeShifts, ...intervalLiterals],
    Collections: [...constructors, ...accessors, ...arrayFunctions, ...unionFunctions],
    'JSON, URLs and XML': [...jsonFunctions, ...urlFunctions, ...xpathFunctions],
    'Encodings, hashes and masks': [...encodings, ...digests, ...masks],
    Geospatial: [
      ...geometryConstructors,
      ...geometryConversions,
      ...geometryAccessors,
      ...geometryRelations,
      ...geometryOperations,
    ],
    Session: [...sessionFunctions, surrogateKey],
    'Java methods': reflection,
    Aggregates: [
      ...totals,
      ...collectors,
      ...moments,
      ...covariances,
      ...percentiles,
      ...hypotheticalRanks,
      ...ngramFunctions,
    ],
    'Window functions': [...ranks, ...neighbours],
    'Table functions': exploders,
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
