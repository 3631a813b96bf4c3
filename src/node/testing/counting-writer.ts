// A process that adds one to a counter for ever. The count is also a block, and is printed once it is committed.
import { collection, Repository } from '../../engine/store.ts';
import { DiskStore } from '../disk-store.ts';

const COUNTER = collection<{ count: number; block: string }>('counter');
const repository = await Repository.open(await DiskStore.open(process.argv[2]!));
for (;;) {
  const count = await repository.transact(async (transaction) => {
    const next = (transaction.get(COUNTER, 'n')?.count ?? 0) + 1;
    const { block } = await transaction.staging.add(new TextEncoder().encode(String(next)));
    transaction.put(COUNTER, 'n', { count: next, block }, [block]);
    return next;
  });
  console.log(count);
}
