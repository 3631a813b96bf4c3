import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DOUBLE } from '../../types/type.ts';
import { covariances } from './regression.ts';
import { totals } from './totals.ts';
import { moments } from './variance.ts';

const rows = fc.array(fc.tuple(fc.integer({ min: -50, max: 50 }), fc.integer({ min: -50, max: 50 })));

test.each([...totals, ...moments, ...covariances])(
  'merging two halves of $name gives what adding every row does',
  (definition) => {
    const args = covariances.includes(definition) ? [{ type: DOUBLE }, { type: DOUBLE }] : [{ type: DOUBLE }];
    const { fold } = definition.bind(args, undefined);
    const stateOf = (some) => some.reduce((state, row) => fold.add(state, ...row), fold.start());
    fc.assert(
      fc.property(rows, rows, (earlier, later) => {
        const whole = fold.result(stateOf([...earlier, ...later]));
        expect(fold.result(fold.merge(stateOf(earlier), stateOf(later)))).toEqual(
          whole === null ? null : expect.closeTo(whole, 6),
        );
      }),
      { seed: 1 },
    );
  },
);
