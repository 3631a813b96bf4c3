import { BIGINT, DOUBLE } from '../../types/type.ts';
import { aggregate } from '../define.ts';
import type { AggregateFunction, Fold } from '../definition.ts';
import { asDouble, quantity } from '../parameters.ts';
import { bindAverage, counting } from './totals.ts';

/** The means of some pairs, and the sums of the products of their distances from the means. */
class Pairs {
  count = 0;
  meanX = 0;
  meanY = 0;
  xx = 0;
  yy = 0;
  xy = 0;

  add(y: number, x: number): this {
    const [dx, dy] = [x - this.meanX, y - this.meanY];
    this.count++;
    this.meanX += dx / this.count;
    this.meanY += dy / this.count;
    this.xx += dx * (x - this.meanX);
    this.yy += dy * (y - this.meanY);
    this.xy += dx * (y - this.meanY);
    return this;
  }

  merge(later: Pairs): this {
    if (later.count === 0) return this;
    const [dx, dy] = [later.meanX - this.meanX, later.meanY - this.meanY];
    const share = later.count / (this.count + later.count);
    this.xx += later.xx + dx * dx * this.count * share;
    this.yy += later.yy + dy * dy * this.count * share;
    this.xy += later.xy + dx * dy * this.count * share;
    this.meanX += dx * share;
    this.meanY += dy * share;
    this.count += later.count;
    return this;
  }
}

function ofPairs(
  name: string,
  description: string,
  result: string,
  finish: (pairs: Pairs) => number | null,
): AggregateFunction {
  const fold: Fold<Pairs> = {
    start: () => new Pairs(),
    add: (pairs, y: number, x: number) => pairs.add(y, x),
    merge: (pairs, later) => pairs.merge(later),
    result: (pairs) => (pairs.count === 0 ? null : finish(pairs)),
  };
  return aggregate({
    usage: `${name}(y, x)`,
    description,
    example: [`round(${name}(y, x), 3)`, result],
    takes: [asDouble, asDouble],
    returns: DOUBLE,
    fold,
  });
}

function meanOf(side: 'x' | 'y', result: string): AggregateFunction {
  return aggregate({
    usage: `regr_avg${side}(y, x)`,
    description: `The mean of ${side} over the pairs without a NULL.`,
    example: [`regr_avg${side}(y, x)`, result],
    takes: [quantity, quantity],
    bind(args) {
      const parameters = args.map(({ type }) => (type.kind === 'decimal' ? type : DOUBLE));
      const { returns, fold } = bindAverage(parameters[side === 'x' ? 1 : 0]!);
      return {
        parameters,
        returns,
        fold: { ...fold, add: (state, y, x) => fold.add(state, side === 'x' ? x : y) },
      };
    },
  });
}

export const covariances = [
  ofPairs('covar_pop', 'The covariance of a population.', '3.0', ({ xy, count }) => xy / count),
  ofPairs('covar_samp', 'The covariance of a sample.', '4.0', ({ xy, count }) =>
    count > 1 ? xy / (count - 1) : null,
  ),
  ofPairs('corr', "Pearson's correlation; NULL if x or y never varies.", '0.894', ({ xx, yy, xy }) =>
    xx === 0 || yy === 0 ? null : xy / Math.sqrt(xx) / Math.sqrt(yy),
  ),
  ofPairs('regr_slope', 'The slope of the line that fits the pairs best.', '1.333', ({ xx, xy }) =>
    xx === 0 ? null : xy / xx,
  ),
  ofPairs(
    'regr_intercept',
    'Where the line that fits best crosses x = 0.',
    '2.667',
    ({ xx, xy, meanX, meanY }) => (xx === 0 ? null : meanY - (xy / xx) * meanX),
  ),
  ofPairs('regr_r2', "The share of y's variance that the line explains.", '0.8', ({ xx, yy, xy }) =>
    xx === 0 ? null : yy === 0 ? 1 : (xy * xy) / yy / xx,
  ),
  ofPairs('regr_sxx', "The sum of the squares of x's distances from its mean.", '9.0', ({ xx }) => xx),
  ofPairs('regr_syy', "The sum of the squares of y's distances from its mean.", '20.0', ({ yy }) => yy),
  ofPairs(
    'regr_sxy',
    'The sum of the products of the distances of x and y from their means.',
    '12.0',
    ({ xy }) => xy,
  ),
  meanOf('x', '2.5'),
  meanOf('y', '6.0'),
  aggregate({
    usage: 'regr_count(y, x)',
    description: 'The number of pairs without a NULL.',
    example: ['regr_count(y, x)', '4'],
    takes: [quantity, quantity],
    returns: BIGINT,
    fold: counting,
  }),
];
