import { MemoryStore } from './memory-store.ts';
import { testStoreContract } from './testing/store-contract.ts';

testStoreContract(() => {
  const store = new MemoryStore();
  return async () => store;
});
