import { fileKindOf } from '../../formats/registry.ts';
import type { Table } from '../../metastore/model.ts';
import type { Plan } from '../../plan/plan.ts';
import { childrenOf } from '../../plan/traverse.ts';
import type { NoteContext } from '../context.ts';
import type { Note } from '../note.ts';
import { shown } from './evidence.ts';
import { filesOf } from './fix-trial.ts';
import { setTableProperty } from './fixes.ts';

const KEY = 'skip.header.line.count';

function tablesOf(plan: Plan): Table[] {
  return plan.kind === 'scan' ? [plan.table] : childrenOf(plan).flatMap(tablesOf);
}

/** The line that every file of a table of whole lines starts with, if there is one. */
async function sharedFirstLine(table: Table, context: NoteContext): Promise<string | undefined> {
  const { columns, inputFormat } = table.storage;
  if (columns.length > 1 || fileKindOf(inputFormat) !== 'text' || table.properties.has(KEY)) return undefined;
  const lines = new Set<string | undefined>();
  for (const file of filesOf(table, context)) {
    const { reader } = await context.cache.startScan(context.hdfs, [])(file);
    lines.add((await reader.lines?.line(0, 0))?.text);
    reader.release?.();
    if (lines.size > 1) return undefined;
  }
  return [...lines][0];
}

/**
 * An INSERT cut the lines of a staging table into columns, and one of them got its own `name` as a value. The header is
 * to be skipped in the staging table: the new table's first row is a real one after the next INSERT.
 */
export async function copiedHeaderNote(
  plan: Plan,
  name: string,
  context: NoteContext,
): Promise<Note | undefined> {
  for (const table of tablesOf(plan)) {
    const line = await sharedFirstLine(table, context);
    if (!line?.includes(name)) continue;
    return {
      cause: 'header-row',
      message: `The first line of ${table.name} is a header, ${shown(line)}, and it was written as a row. Skip it in ${table.name}, and then fill this table again with INSERT OVERWRITE.`,
      fix: setTableProperty({ table, partitions: [] }, `Skip the header of ${table.name}`, KEY, '1'),
    };
  }
  return undefined;
}
