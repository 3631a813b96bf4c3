import { analyzeQuery } from '../../analyzer/query.ts';
import { BatchSizer } from '../../execution/batch-sizer.ts';
import { encodingOf } from '../../execution/write/staged-file.ts';
import { UnreadableTextWatch } from '../../execution/write/unreadable-text.ts';
import { formatOfClauses } from '../../formats/format-clauses.ts';
import { moveToTrash, trashingFor } from '../../hdfs/trash.ts';
import type { Query } from '../../syntax/tree/query.ts';
import type { DirectoryTarget } from '../../syntax/tree/write.ts';
import { semanticError } from '../../types/error.ts';
import { STRING } from '../../types/type.ts';
import { counted } from '../../types/wording.ts';
import type { StatementContext } from '../context.ts';
import { FolderWriter } from './folder-writer.ts';
import type { PlannedWrite } from './planned-write.ts';
import { runForFiles } from './reducers.ts';

/** The names that an earlier run of the statement gave its files. */
const OWN_FILE = /^\d{6}_0(\.\w+)?$/;

/** Moves a directory's contents to the trash. Hive replaces them all, which surprises those who name their home. */
function clear(path: string, context: StatementContext): void {
  const { hdfs } = context;
  if (!hdfs.stat(path)) return;
  hdfs.checkDisposable(path);
  const entries = hdfs.list(path);
  trashingFor(hdfs, { emptied: true }, () => entries.forEach((entry) => moveToTrash(hdfs, entry.path)));
  const others = entries.map(({ name }) => name).filter((name) => !OWN_FILE.test(name));
  if (others.length === 0) return;
  context.report({ kind: 'directory-replaced', path, names: others });
}

export function planDirectoryWrite(
  target: DirectoryTarget,
  query: Query,
  context: StatementContext,
): PlannedWrite {
  const { hdfs } = context;
  const { value, span } = target.path;
  if (value.trim() === '') throw semanticError('Can not create a Path from an empty string', { span });
  const path = target.local ? hdfs.resolveLocal(value) : hdfs.resolve(value);
  const { plan, fields } = analyzeQuery(query, context);
  const columns = fields.map(({ type }, at) => ({
    name: `_col${at}`,
    type: type.kind === 'void' ? STRING : type,
  }));
  const storage = { ...formatOfClauses(target, context.setting), columns };

  async function stage(): Promise<() => Promise<void>> {
    const folder = new FolderWriter(await encodingOf(storage, new Map(), context), context);
    const { batches, reducers } = runForFiles(plan, context);
    const sizer = new BatchSizer({ checkpoint: context.checkpoint, clock: context.host.clock });
    const unreadable = new UnreadableTextWatch({ ...storage, columns: fields });
    for await (const batch of sizer.pieces(batches)) {
      unreadable.add(batch);
      await folder.file(reducers.current).write(batch);
    }
    unreadable.facts(path).forEach(context.report);
    folder.fillUpTo(reducers.count);
    return async () => {
      clear(path, context);
      await folder.placeAt(path);
      context.log(
        `Moving data to directory ${path}: ${counted(folder.rowCount, 'row')} in ${counted(folder.fileCount, 'file')}`,
      );
    };
  }
  return { output: path, plan, stage };
}
