import type { LocalConnection } from '../../../src/connection/connection.ts';
import { put, run } from '../../../src/connection/local/testing/scripts.ts';

export interface Operation {
  /** Runs before any fault is due. */
  readonly prepare?: (connection: LocalConnection) => Promise<unknown>;
  readonly perform: (connection: LocalConnection) => Promise<unknown>;
}

function rows(count: number, salt: number) {
  return Array.from({ length: count }, (_, n) => `${n},${n % 12},text ${n * salt}\n`).join('');
}

const OVERWRITE = `insert overwrite table facts select id, k, concat(note, '!') from facts`;

/** The workspace that every trial starts from. The backup in it is of another state. */
export async function furnish(connection: LocalConnection) {
  await put(connection, '/in/first.csv', rows(20_000, 3));
  await put(connection, '/in/second.csv', rows(20_000, 5));
  await put(connection, '/spare', rows(20_000, 7));
  await run(
    connection,
    `create table facts (id int, k int, note string) row format delimited fields terminated by ',';
     load data inpath '/in/first.csv' into table facts;
     create table parts (id int, note string) partitioned by (k int)`,
  );
  await put(connection, '/only-in-the-backup', 'abcdefghi\n'.repeat(450_000));
  const backup = await connection.maintenance.backup();
  await connection.files.delete(['/only-in-the-backup']);
  await put(connection, '/backup.zip', backup);
  await put(connection, 'file:///tmp/third.csv', rows(20_000, 11));
  await run(
    connection,
    `create table ledger (id int, note string) stored as orc tblproperties ('transactional' = 'true');
     insert into ledger select id, note from facts where id % 8 = 0`,
  );
}

export const OPERATIONS = {
  upload: {
    perform: ({ files }) =>
      files.upload(
        [450_000, 100_000, 1].map((lines) => ({
          path: `/new/${lines}.txt`,
          data: new Blob(['123456789\n'.repeat(lines)]),
        })),
        'refuse',
      ),
  },
  LOAD: { perform: (connection) => run(connection, `load data inpath '/in/*' overwrite into table facts`) },
  'INSERT OVERWRITE': { perform: (connection) => run(connection, OVERWRITE) },
  'dynamic partitioning': {
    prepare: (connection) => run(connection, 'set hive.exec.dynamic.partition.mode=nonstrict'),
    perform: (connection) => run(connection, 'insert into parts partition (k) select id, note, k from facts'),
  },
  MERGE: {
    perform: (connection) =>
      run(
        connection,
        `merge into ledger l using (select * from facts where id < 4000) f on l.id = f.id
         when matched and f.k = 0 then delete
         when matched then update set note = 'seen'
         when not matched then insert values (f.id, f.note)`,
      ),
  },
  spill: {
    // The join and the sort each write several megabytes of temporary blocks.
    perform: (connection) =>
      run(
        connection,
        `set skep.memory.budget=512k;
         insert overwrite table facts select a.id, b.k, a.note from facts a join facts b on a.note = b.note order by a.note`,
      ).finally(() => run(connection, 'reset skep.memory.budget')),
  },
  DROP: { perform: (connection) => run(connection, 'drop table facts') },
  undo: {
    prepare: (connection) => run(connection, `${OVERWRITE}; drop table ledger purge`),
    async perform({ history }) {
      const { steps } = await history.list();
      await history.undo(steps.map(({ id }) => id));
    },
  },
  restore: {
    perform: async ({ files, maintenance }) => maintenance.restore(await files.download('/backup.zip')),
  },
} satisfies Record<string, Operation>;

export type OperationName = keyof typeof OPERATIONS;
