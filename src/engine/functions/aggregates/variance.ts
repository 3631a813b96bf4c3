import { DOUBLE } from '../../types/type.ts';
import { aggregate, type Manual } from '../define.ts';
import type { AggregateFunction, Fold } from '../definition.ts';
import { asDouble } from '../parameters.ts';

interface Spread {
  count: number;
  sum: number;
  /** The sum of the squared distances from the mean. */
  squares: number;
}

/** The pairwise update of Chan, Golub and LeVeque, which Hive uses too: large values do not cancel. */
function spreading(finish: (spread: Spread) => number | null): Fold<Spread> {
  return {
    start: () => ({ count: 0, sum: 0, squares: 0 }),
    add(spread, value: number) {
      const count = ++spread.count;
      spread.sum += value;
      if (count > 1) spread.squares += (count * value - spread.sum) ** 2 / (count * (count - 1));
      return spread;
    },
    merge(a, b) {
      const gap =
        a.count && b.count
          ? (a.count / b.count / (a.count + b.count)) * ((b.count / a.count) * a.sum - b.sum) ** 2
          : 0;
      return { count: a.count + b.count, sum: a.sum + b.sum, squares: a.squares + b.squares + gap };
    },
    result: finish,
  };
}

/** A variance or standard deviation. `lost` is the degrees of freedom lost: 1 for a sample, 0 for a population. */
function spreadFunction(
  manual: Manual,
  lost: number,
  finish: (variance: number) => number,
): AggregateFunction {
  const fold = spreading(({ count, squares }) => (count > lost ? finish(squares / (count - lost)) : null));
  return aggregate({ ...manual, takes: [asDouble], returns: DOUBLE, fold });
}

export const moments = [
  spreadFunction(
    {
      usage: 'var_pop(number)',
      aliases: ['variance'],
      description: 'The variance of a population.',
      example: ['var_pop(x)', '2.25'],
    },
    0,
    Number,
  ),
  spreadFunction(
    {
      usage: 'var_samp(number)',
      description: 'The variance of a sample; NULL for one value.',
      example: ['var_samp(x)', '3.0'],
    },
    1,
    Number,
  ),
  spreadFunction(
    {
      usage: 'stddev_pop(number)',
      aliases: ['std', 'stddev'],
      description: 'The standard deviation of a population.',
      example: ['stddev_pop(x)', '1.5'],
    },
    0,
    Math.sqrt,
  ),
  spreadFunction(
    {
      usage: 'stddev_samp(number)',
      description: 'The standard deviation of a sample; NULL for one value.',
      example: ['round(stddev_samp(x), 3)', '1.732'],
    },
    1,
    Math.sqrt,
  ),
];
