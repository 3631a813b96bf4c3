import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsePartitionFolder, partitionName } from './partition-name.ts';

test('a name is written as Hive writes it', () => {
  expect(partitionName([{ name: 'at' }, { name: 'by' }], ['12:30 a/b', null])).toBe(
    'at=12%3A30 a%2Fb/by=__HIVE_DEFAULT_PARTITION__',
  );
});

test('any value is one folder, and reads back from it', () => {
  fc.assert(
    fc.property(fc.option(fc.string({ minLength: 1, unit: 'binary-ascii' })), (value) => {
      const name = partitionName([{ name: 'p' }], [value]);
      expect(name).not.toContain('/');
      expect(parsePartitionFolder(name)).toEqual({ column: 'p', value });
    }),
    { seed: 1 },
  );
});
