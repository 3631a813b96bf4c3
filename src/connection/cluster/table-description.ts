import type { Buckets, Table } from '../../engine/catalog.ts';
import { type Field, type HiveType, parseType, STRING } from '../../engine/values.ts';
import type { TextRow } from '../queries.ts';

/** A type that Hive 3.1 does not have, such as Spark's TIMESTAMP_NTZ, reaches Skep as text. */
export function typeNamed(name: string): HiveType {
  try {
    return parseType(name);
  } catch {
    return STRING;
  }
}

export function kindNamed(name: string): Table['kind'] {
  if (/materialized/i.test(name)) return 'materialized-view';
  return /view/i.test(name) ? 'view' : /external/i.test(name) ? 'external' : 'managed';
}

interface Sections {
  readonly columns: Field[];
  readonly partitionColumns: Field[];
  /** By label, in lower case and without spaces or a colon. */
  readonly details: Map<string, string>;
  /** The pairs that Hive lists below a label. */
  readonly lists: Map<string, Map<string, string>>;
}

function sectionsOf(rows: readonly TextRow[]): Sections {
  const sections: Sections = { columns: [], partitionColumns: [], details: new Map(), lists: new Map() };
  let columns: Field[] | undefined = sections.columns;
  let label = '';
  for (const row of rows) {
    const [first = '', second = '', third = ''] = row.map((cell) => cell?.trim() ?? '');
    if (first.startsWith('# ')) {
      if (first !== '# col_name')
        columns = first === '# Partition Information' ? sections.partitionColumns : undefined;
    } else if (columns) {
      if (first) columns.push({ name: first, type: typeNamed(second), comment: third || undefined });
    } else if (first) {
      label = first.toLowerCase().replace(/[\s:]/g, '');
      sections.details.set(label, second);
    } else if (label === 'originalquery') {
      sections.details.set(label, `${sections.details.get(label)}\n${second}`);
    } else if (second) {
      sections.lists.set(label, (sections.lists.get(label) ?? new Map()).set(second, third));
    }
  }
  return sections;
}

/** `[a, b]`, as Java prints a list. */
function itemsOf(list = ''): string[] {
  return list.slice(1, -1).split(', ').filter(Boolean);
}

/** Spark prints properties on one line, as `[a=1, b=2]`. */
function pairsOf(list = ''): Map<string, string> {
  const pairs = list.slice(1, -1).matchAll(/([\w.-]+)=(.*?)(?:, (?=[\w.-]+=)|$)/gs);
  return new Map(Array.from(pairs, ([, key, value]) => [key!, value!]));
}

function bucketsOf(details: Sections['details']): Buckets | undefined {
  const count = Number(details.get('numbuckets'));
  if (!(count > 0)) return undefined;
  const names = (label: string): string[] =>
    itemsOf(details.get(label)).map((name) => name.replaceAll('`', ''));
  const orders = Array.from(details.get('sortcolumns')?.matchAll(/col:(\w+), order:(\d)/g) ?? []);
  const sortedBy =
    orders.length > 0
      ? orders.map(([, column, order]) => ({ column: column!, descending: order === '0' }))
      : names('sortcolumns').map((column) => ({ column, descending: false }));
  return { count, columns: names('bucketcolumns'), sortedBy };
}

/** Reads the answer to DESCRIBE FORMATTED, as Hive or as Spark lays it out. */
export function describedTable(database: string, name: string, rows: readonly TextRow[]): Table {
  const { columns, partitionColumns, details, lists } = sectionsOf(rows);
  const detail = (...labels: string[]): string =>
    labels.map((label) => details.get(label)).find(Boolean) ?? '';
  const properties = lists.get('tableparameters') ?? pairsOf(details.get('tableproperties'));
  if (details.has('comment')) properties.set('comment', detail('comment'));
  const query = detail('originalquery', 'vieworiginaltext', 'viewtext');
  return {
    database,
    name,
    kind: kindNamed(detail('tabletype', 'type')),
    owner: detail('owner'),
    created: Date.parse(detail('createtime', 'createdtime')) || 0,
    partitionColumns,
    properties,
    view: query ? { query, database } : undefined,
    storage: {
      location: detail('location'),
      // Spark lists a partition column twice.
      columns: columns.filter((column) => !partitionColumns.some((other) => other.name === column.name)),
      inputFormat: detail('inputformat'),
      outputFormat: detail('outputformat'),
      serde: detail('serdelibrary'),
      serdeProperties: lists.get('storagedescparams') ?? pairsOf(details.get('storageproperties')),
      buckets: bucketsOf(details),
    },
  };
}
