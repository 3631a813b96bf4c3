import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

const UNION =
  'select id from hives where frames > 8 union all select id from keepers union all select keeper from hives';

test('reads a table once for all the branches that only filter and project it', () => {
  expect(planOf(UNION)).toMatchInlineSnapshot(`
    "project id
      union
        project id
          expand
            scan hives [id, frames, keeper]
        project id
          scan keepers [id]"
  `);
});

test('leaves the branches apart where their order cannot show', () => {
  expect(planOf(`select sum(id) from (${UNION}) u`)).not.toContain('expand');
});
