import { expect, test } from 'vitest';
import type { Notebook } from './notebook.ts';
import { scopeAt } from './scope.ts';
import { stalenessOf } from './staleness.ts';

/** A text that starts with `#` is a text cell. */
function notebookOf(texts: string[], rest: Partial<Notebook> = {}): Notebook {
  const cells = texts.map((text) => ({
    kind: text.startsWith('#') ? ('text' as const) : ('query' as const),
    text,
  }));
  return { title: 'T', database: 'default', variables: [], cells, ...rest };
}

test('a cell has the database and variables that the cells above leave', () => {
  const notebook = notebookOf(
    [
      'SET hivevar:a=${db}_1; SET b=2; SET hive.exec.parallel=true',
      '# USE no',
      'use ${a}; USE !',
      'RESET; SET hivevar:db=z',
    ],
    { variables: [['db', 'shop']] },
  );
  expect(scopeAt(notebook, 0)).toEqual({ database: 'default', variables: [['db', 'shop']] });
  expect(scopeAt(notebook, 3)).toEqual({
    database: 'shop_1',
    variables: [
      ['db', 'shop'],
      ['a', 'shop_1'],
      ['hiveconf:b', '2'],
    ],
  });
  expect(scopeAt(notebook, 4).variables).toEqual([
    ['db', 'z'],
    ['a', 'shop_1'],
  ]);
});

test.each<[string[], Partial<Notebook>, string | undefined]>([
  [['A', '# a', 'SELECT ${x}'], {}, undefined],
  [['# b', 'A', '', 'SELECT ${x}\n'], {}, undefined],
  [['A', 'SELECT ${x} + 1'], {}, 'edited'],
  [['B', 'SELECT ${x}'], {}, 'above-changed'],
  [['SELECT ${x}'], {}, 'above-changed'],
  [['A', 'SELECT ${x}'], { database: 'shop' }, 'scope'],
  [['A', 'SELECT ${x}'], { variables: [['x', '2']] }, 'scope'],
  [
    ['A', 'SELECT ${x}'],
    {
      variables: [
        ['x', '1'],
        ['y', '2'],
      ],
    },
    undefined,
  ],
])('the last of %j with %j', (texts, rest, staleness) => {
  const then = { notebook: notebookOf(['A', 'SELECT ${x}'], { variables: [['x', '1']] }), position: 1 };
  const now = {
    notebook: notebookOf(texts, { variables: [['x', '1']], ...rest }),
    position: texts.length - 1,
  };
  expect(stalenessOf(then, now)).toBe(staleness);
});
