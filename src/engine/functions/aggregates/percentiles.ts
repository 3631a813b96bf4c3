import { convertsImplicitly } from '../../types/coercion.ts';
import { arrayType, BIGINT, DOUBLE, isNumeric, structType } from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';
import { aggregate, type Implementation, type Manual } from '../define.ts';
import {
  type AggregateFunction,
  type Argument,
  ArgumentError,
  type BoundAggregate,
  type Sorted,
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
import { quantileOf, streamedHistogram } from './histogram.ts';
import { type OrderedValues, QuantileReader } from './quantile-reader.ts';
import { mostSelected, SelectedValues } from './selection.ts';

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

type Quantile = (fraction: number) => number;

/** A result of the shape of the argument: one quantile, or an array of them. */
function resultFor({ constant: wanted }: Argument): (quantile: Quantile) => Value {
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
  return (quantile) => (Array.isArray(wanted) ? wanted.map(quantile) : quantile(wanted as number));
}

/** For a function that needs only the order of its values. */
function bindQuantiles(
  wanted: Argument,
  quantile: (values: OrderedValues, fraction: number) => number,
): Implementation<BoundAggregate> {
  const resultBy = resultFor(wanted);
  const resultOf = (values: OrderedValues): Value =>
    values.count === 0 ? null : resultBy((fraction) => quantile(values, fraction));
  const all = [wanted.constant].flat().map(Number);
  const ofUnsorted = (values: Float64Array): Value => resultOf(new SelectedValues(values, all.length));
  const reader: Sorted['reader'] = (count) => {
    // A descending order counts its fractions from the other end.
    const values = new QuantileReader([...all, ...all.map((fraction) => 1 - fraction)], count);
    return { add: (value) => values.add(value), result: () => resultOf(values) };
  };
  const fold = collecting<Exact>((values) => ofUnsorted(Float64Array.from(values, Number)));
  const sorted: Sorted = { mostUnsorted: mostSelected(all.length), ofUnsorted, reader };
  return { returns: wanted.type, fold: { ...fold, sorted } };
}

/** The value at a position between two places of the order. */
function interpolated(valueAt: (place: number) => number, position: number): number {
  const [lower, higher] = [Math.floor(position), Math.ceil(position)];
  const [below, above] = [valueAt(lower), valueAt(higher)];
  return below === above ? below : (higher - position) * below + (position - lower) * above;
}

function exactly(pick: typeof interpolated, isDescending = false): Parameters<typeof bindQuantiles>[1] {
  return (values, fraction) => {
    const last = values.count - 1;
    return pick((place) => values.valueAt(isDescending ? last - place : place), last * fraction);
  };
}

/** The parser puts the key of WITHIN GROUP first, and last whether it is descending. */
function orderedPercentile(manual: Manual, pick: typeof interpolated): AggregateFunction {
  return aggregate({
    ...manual,
    takes: [matching('a number', isNumeric, DOUBLE), fractions, optional(constant(condition))],
    bind: ([, wanted, descending]) => bindQuantiles(wanted!, exactly(pick, descending?.constant === true)),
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
    bind: ([, wanted]) => bindQuantiles(wanted!, exactly(interpolated)),
  }),
  aggregate({
    usage: 'percentile_approx(number, fraction | array[, bins])',
    description: 'A percentile, or an array of them, read from a histogram.',
    example: ['percentile_approx(y, array(0.5, 0.75))', '[5.0,7.0]'],
    takes: [asDouble, fractions, optional(constant(integer))],
    bind([, wanted, given]) {
      const bins = given ? binsOf(given, 2) : Number.POSITIVE_INFINITY;
      if (bins > MOST_STREAMED_BINS)
        return bindQuantiles(wanted!, (values, fraction) =>
          quantileOf(values.histogramAt(fraction), fraction),
        );
      const resultBy = resultFor(wanted!);
      const fold = collecting<number>((values) => {
        const histogram = streamedHistogram(values, bins);
        return values.length === 0 ? null : resultBy((fraction) => quantileOf(histogram, fraction));
      });
      return { returns: wanted!.type, fold };
    },
  }),
  orderedPercentile(
    {
      usage: 'percentile_cont(fraction | array) WITHIN GROUP (ORDER BY number)',
      description: 'The exact percentile of any numbers, between the two nearest. From Hive 4.',
      example: ['percentile_cont(0.5) WITHIN GROUP (ORDER BY y)', '6.0'],
    },
    interpolated,
  ),
  orderedPercentile(
    {
      usage: 'percentile_disc(fraction | array) WITHIN GROUP (ORDER BY number)',
      description: 'As percentile_cont, but of the two nearest numbers it gives the later. From Hive 4.',
      example: ['percentile_disc(0.5) WITHIN GROUP (ORDER BY y)', '7.0'],
    },
    // As in Hive; other databases may give the earlier.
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
