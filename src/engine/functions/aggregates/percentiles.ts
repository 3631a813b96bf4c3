import { convertsImplicitly } from '../../types/coercion.ts';
import { arrayType, BIGINT, DOUBLE, isNumeric, structType } from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';
import { aggregate, type Implementation, type Manual } from '../define.ts';
import {
  type AggregateFunction,
  type Argument,
  ArgumentError,
  type BoundAggregate,
  type Fold,
} from '../definition.ts';
import {
  asDouble,
  condition,
  constant,
  either,
  implicit,
  integer,
  matching,
  optional,
  WRONG_TYPE,
} from '../parameters.ts';
import { collecting } from './collect.ts';
import { exactHistogram, quantileOf, streamedHistogram } from './histogram.ts';
import { QuantileReader } from './quantile-reader.ts';
import { selectPair } from './selection.ts';

/** With more bins than this, merging them would cost much and only lose accuracy. */
const MOST_STREAMED_BINS = 1000;

const fractions = constant(
  either(
    asDouble,
    matching(
      'an array of numbers',
      (type) => type.kind === 'array' && convertsImplicitly(type.element, DOUBLE),
      arrayType(DOUBLE),
    ),
  ),
);

/** How a quantile is found among values that come in ascending order. */
interface SortedQuantile {
  readonly mostUnsorted: number;
  readonly of: (values: QuantileReader, fraction: number, count: number) => number;
}

function bindQuantiles<T extends Exact>(
  { type, constant: wanted }: Argument,
  prepare: (values: readonly T[]) => (fraction: number) => number,
  sorted?: SortedQuantile,
): Implementation<BoundAggregate> {
  if (
    ![wanted]
      .flat()
      .every((fraction) => fraction === null || (Number(fraction) >= 0 && Number(fraction) <= 1))
  ) {
    throw new ArgumentError(
      WRONG_TYPE,
      'A percentile is written as a fraction from 0 to 1, such as 0.5 for the median',
      1,
    );
  }
  const resultBy = (quantile: (fraction: number) => number): Value =>
    Array.isArray(wanted) ? wanted.map(quantile) : quantile(wanted as number);
  const fold = collecting<T>((values) => (values.length === 0 ? null : resultBy(prepare(values))));
  if (!sorted) return { returns: type, fold };
  const reader: NonNullable<Fold['sorted']>['reader'] = (count) => {
    // A descending order counts its fractions from the other end.
    const values = new QuantileReader(
      [wanted].flat().flatMap((fraction) => [Number(fraction), 1 - Number(fraction)]),
      count,
    );
    return {
      add: (value) => values.add(value),
      result: () => (count === 0 ? null : resultBy((fraction) => sorted.of(values, fraction, count))),
    };
  };
  const mostUnsorted = [wanted].flat().length < MOST_SEARCHES ? sorted.mostUnsorted : MOST_SORTED;
  return { returns: type, fold: { ...fold, sorted: { mostUnsorted, reader } } };
}

/** Past this many fractions, one sort costs less than a search for each. */
const MOST_SEARCHES = 8;

function interpolating(given: readonly Exact[]): (fraction: number) => number {
  const values = new Float64Array(given.length);
  for (let at = 0; at < values.length; at++) values[at] = Number(given[at]);
  let searches = 0;
  return (fraction) => {
    if (++searches === MOST_SEARCHES) values.sort();
    const position = (values.length - 1) * fraction;
    if (searches >= MOST_SEARCHES) return interpolated((place) => values[place]!, position);
    const lower = Math.floor(position);
    const pair = selectPair(values, lower);
    return interpolated((place) => pair[place - lower]!, position);
  };
}

/** The value at a position between two places of the order. */
function interpolated(valueAt: (place: number) => number, position: number): number {
  const [lower, higher] = [Math.floor(position), Math.ceil(position)];
  const [below, above] = [valueAt(lower), valueAt(higher)];
  return below === above ? below : (higher - position) * below + (position - lower) * above;
}

const EXACT: SortedQuantile = {
  mostUnsorted: 1 << 21,
  of: (values, fraction, count) => interpolated((place) => values.valueAt(place), (count - 1) * fraction),
};

/** What a sort without pauses gets through in time for Stop. */
const MOST_SORTED = 1 << 18;

const APPROXIMATE: SortedQuantile = { mostUnsorted: MOST_SORTED, of: quantileOf };

/** As in Hive, a position between two values gives the later, where other databases may give the earlier. */
function discrete(given: readonly number[], isDescending: boolean): (fraction: number) => number {
  const values = Float64Array.from(given).sort();
  if (isDescending) values.reverse();
  return (fraction) => values[Math.ceil((values.length - 1) * fraction)]!;
}

function continuous(values: readonly number[], isDescending: boolean): (fraction: number) => number {
  if (!isDescending) return interpolating(values);
  const ofNegated = interpolating(values.map((value) => -value));
  return (fraction) => 0 - ofNegated(fraction);
}

/** The parser puts the key of WITHIN GROUP first, and last whether it is descending. */
function orderedPercentile(
  manual: Manual,
  prepare: typeof discrete,
  pick: typeof interpolated,
): AggregateFunction {
  return aggregate({
    ...manual,
    takes: [matching('a number', isNumeric, DOUBLE), fractions, optional(constant(condition))],
    bind([, wanted, descending]) {
      const isDescending = descending?.constant === true;
      return bindQuantiles<number>(wanted!, (values) => prepare(values, isDescending), {
        mostUnsorted: MOST_SORTED,
        of: (values, fraction, count) =>
          pick((place) => values.valueAt(isDescending ? count - 1 - place : place), (count - 1) * fraction),
      });
    },
  });
}

function binsOf(argument: Argument, position: number): number {
  const bins = Number(argument.constant);
  if (bins < 2) throw new ArgumentError(WRONG_TYPE, 'There must be at least 2 bins', position);
  return bins;
}

export const percentiles = [
  aggregate({
    usage: 'percentile(whole_number, fraction | array)',
    description:
      'The exact percentile, or an array of them, of whole numbers. For other numbers there is percentile_approx.',
    example: ['percentile(y, 0.5)', '6.0'],
    takes: [{ ...implicit(BIGINT), expects: 'a whole number (percentile_approx takes any)' }, fractions],
    bind: ([, wanted]) => bindQuantiles(wanted!, interpolating, EXACT),
  }),
  aggregate({
    usage: 'percentile_approx(number, fraction | array[, bins])',
    description: 'A percentile, or an array of them, read from a histogram.',
    example: ['percentile_approx(y, array(0.5, 0.75))', '[5.0,7.0]'],
    takes: [asDouble, fractions, optional(constant(integer))],
    bind([, wanted, given]) {
      const bins = given ? binsOf(given, 2) : Number.POSITIVE_INFINITY;
      return bindQuantiles<number>(
        wanted!,
        (values) => {
          const histogram =
            bins > MOST_STREAMED_BINS ? exactHistogram(values) : streamedHistogram(values, bins);
          return (fraction) => quantileOf(histogram, fraction);
        },
        bins > MOST_STREAMED_BINS ? APPROXIMATE : undefined,
      );
    },
  }),
  orderedPercentile(
    {
      usage: 'percentile_cont(fraction | array) WITHIN GROUP (ORDER BY number)',
      description: 'The exact percentile of any numbers, between the two nearest. From Hive 4.',
      example: ['percentile_cont(0.5) WITHIN GROUP (ORDER BY y)', '6.0'],
    },
    continuous,
    interpolated,
  ),
  orderedPercentile(
    {
      usage: 'percentile_disc(fraction | array) WITHIN GROUP (ORDER BY number)',
      description: 'As percentile_cont, but of the two nearest numbers it gives the later. From Hive 4.',
      example: ['percentile_disc(0.5) WITHIN GROUP (ORDER BY y)', '7.0'],
    },
    discrete,
    (valueAt, position) => valueAt(Math.ceil(position)),
  ),
  aggregate({
    usage: 'histogram_numeric(number, bins)',
    description: 'A histogram with bins of uneven width, as an array of their centres x and heights y.',
    example: ['histogram_numeric(x, 2)[1]', '{"x":5.0,"y":1.0}'],
    takes: [asDouble, constant(integer)],
    bind([, given]) {
      const bins = binsOf(given!, 1);
      const fold = collecting<number>((values) => {
        const { centres, heights } = streamedHistogram(values, bins);
        return values.length === 0 ? null : centres.map((centre, bin) => [centre, heights[bin]!]);
      });
      return {
        returns: arrayType(
          structType([
            { name: 'x', type: DOUBLE },
            { name: 'y', type: DOUBLE },
          ]),
        ),
        fold,
      };
    },
  }),
];
