import { qualifiedPath } from '../hdfs/path.ts';
import { CAPACITY, sizeText, widest } from './figures.ts';
import type { DfsCommand, Invocation, Item } from './invocation.ts';

function totalsOf(
  call: Invocation,
  item: Item,
): Record<'directories' | 'files' | 'bytes' | 'stored', number> {
  const totals = { directories: 0, files: 0, bytes: 0, stored: 0 };
  for (const { kind, size, replication } of call.tree(item)) {
    totals[kind === 'file' ? 'files' : 'directories']++;
    totals.bytes += size;
    totals.stored += size * replication;
  }
  return totals;
}

function printColumns(call: Invocation, rows: readonly string[][], rightFrom = Infinity): void {
  const widths = rows[0]?.map((_, column) => widest(rows.map((row) => row[column]!))) ?? [];
  const pad = (cell: string, column: number): string =>
    column >= rightFrom ? cell.padStart(widths[column]!) : cell.padEnd(widths[column]!);
  for (const row of rows) call.print(row.map(pad).join('  ').trimEnd());
}

const du: DfsCommand = {
  names: ['du', 'dus'],
  usage: '[-s] [-h] [-v] [-x] <path> ...',
  description: 'Shows the size of each entry, and that of all its replicas. -s gives one total.',
  operands: [0],
  async run(call) {
    const rows = call.has('v') ? [['SIZE', 'DISK_SPACE_CONSUMED_WITH_ALL_REPLICAS', 'FULL_PATH_NAME']] : [];
    await call.forEachItem(call.operands.length > 0 ? call.operands : ['.'], (item) => {
      const isSummed = call.has('s') || call.name === 'dus' || item.kind === 'file';
      for (const entry of isSummed ? [item] : call.children(item)) {
        const { bytes, stored } = totalsOf(call, entry);
        rows.push([sizeText(bytes, call.has('h')), sizeText(stored, call.has('h')), entry.shown]);
      }
    });
    printColumns(call, rows);
  },
};

const df: DfsCommand = {
  names: ['df'],
  usage: '[-h] [<path> ...]',
  description: 'Shows how much of the file system is used.',
  operands: [0],
  async run(call) {
    const used = totalsOf(call, call.expand('/')[0]!).bytes;
    const sizes = [CAPACITY, used, Math.max(CAPACITY - used, 0)].map((size) => sizeText(size, call.has('h')));
    const rows = [['Filesystem', 'Size', 'Used', 'Available', 'Use%']];
    await call.forEachItem(call.operands.length > 0 ? call.operands : ['/'], () =>
      rows.push([qualifiedPath('/').slice(0, -1), ...sizes, `${Math.round((100 * used) / CAPACITY)}%`]),
    );
    printColumns(call, rows, 1);
  },
};

const COUNT_WIDTHS = [12, 12, 18];
const QUOTA_WIDTHS = [12, 15, 15, 15];

const count: DfsCommand = {
  names: ['count'],
  usage: '[-q] [-h] [-v] [-u] [-x] <path> ...',
  description: 'Counts the directories, files and bytes below a path.',
  operands: [1],
  run(call) {
    const print = (quotas: string[], counts: string[], path: string): void => {
      const cells = [
        ...(call.has('q') || call.has('u') ? quotas.map((cell, at) => cell.padStart(QUOTA_WIDTHS[at]!)) : []),
        ...(call.has('u') ? [] : counts.map((cell, at) => cell.padStart(COUNT_WIDTHS[at]!))),
      ];
      call.print([...cells, path].join(' '));
    };
    if (call.has('v')) {
      const quotas = ['QUOTA', 'REM_QUOTA', 'SPACE_QUOTA', 'REM_SPACE_QUOTA'];
      print(quotas, ['DIR_COUNT', 'FILE_COUNT', 'CONTENT_SIZE'], 'PATHNAME');
    }
    return call.forEachItem(call.operands, (item) => {
      const { directories, files, bytes } = totalsOf(call, item);
      const counts = [directories, files, bytes].map((figure) => sizeText(figure, call.has('h')));
      print(['none', 'inf', 'none', 'inf'], counts, item.shown);
    });
  },
};

export const SPACE_COMMANDS = [du, df, count];
