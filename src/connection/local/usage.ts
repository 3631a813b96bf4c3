import { Metastore } from '../../engine/catalog.ts';
import { everyEntry, isInTrash, isLocal } from '../../engine/file-system.ts';
import {
  blocksOf,
  bytesHeld,
  CHECKPOINTS,
  readState,
  stepsIn,
  type Transaction,
} from '../../engine/store.ts';
import type { Usage } from '../maintenance.ts';
import { allDocuments, scriptIn } from './documents.ts';

const LARGEST_FILES = 5;

export function usageOf(view: Transaction): Usage {
  const files = everyEntry(view).filter(({ kind }) => kind === 'file');
  const bytesWhere = (test: (path: string) => boolean): number =>
    files.reduce((sum, { path, size }) => sum + (test(path) ? size : 0), 0);
  const current = readState(view);
  const saved = view.values(CHECKPOINTS).flatMap(({ records }) => records);
  const reversals = stepsIn(view).flatMap(({ reversal }) => reversal);
  return {
    hdfs: bytesWhere((path) => !isLocal(path) && !isInTrash(path)),
    trash: bytesWhere(isInTrash),
    localDisk: bytesWhere(isLocal),
    checkpoints: bytesHeld(saved, new Set(blocksOf(current))),
    history: bytesHeld(reversals, new Set(blocksOf([...current, ...saved]))),
    largestFiles: files
      .toSorted((first, second) => second.size - first.size)
      .slice(0, LARGEST_FILES)
      .map(({ path, size }) => ({ path, size })),
    hasWork:
      files.length > 0 ||
      new Metastore(view).allTables().length > 0 ||
      allDocuments(view).some((document) => scriptIn(document)?.text),
  };
}
