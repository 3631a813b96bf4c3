import { TEXTFILE } from '../../formats/storage-formats.ts';
import type { Table } from '../../metastore/model.ts';
import { Settings } from '../../metastore/settings.ts';
import { NoteList } from '../../notes/note-list.ts';
import { parseStatement } from '../../syntax/parse.ts';
import type { QueryStatement } from '../../syntax/tree/statement.ts';
import { parseType } from '../../types/parse-type.ts';
import { analyzeQuery } from '../query.ts';

function fieldsOf(definitions: readonly string[]) {
  return definitions.map((each) => ({ name: each.split(' ')[0]!, type: parseType(each.split(' ')[1]!) }));
}

export function tableWith(
  name: string,
  columns: readonly string[],
  partitions: readonly string[] = [],
): Table {
  return {
    database: 'default',
    name,
    kind: 'managed',
    owner: 'maria_dev',
    created: 0,
    storage: { ...TEXTFILE, location: `/${name}`, columns: fieldsOf(columns), serdeProperties: new Map() },
    partitionColumns: fieldsOf(partitions),
    properties: new Map(),
  };
}

const APIARY = [
  tableWith('keepers', ['id int', 'name string', 'town string']),
  tableWith('hives', ['id int', 'keeper int', 'frames int']),
  tableWith('visits', ['hive int', 'kilos double', 'remark string'], ['year int']),
];

/** Analyses a query against a catalogue alone, as the editor does. */
export function analyze(text: string, tables: readonly Table[] = APIARY) {
  const settings = new Settings();
  const notes = new NoteList({ text, setting: (key) => settings.get(key) });
  const analyzed = analyzeQuery((parseStatement(text) as QueryStatement).query, {
    text,
    user: 'maria_dev',
    database: 'default',
    now: 0,
    timeZone: 'UTC',
    random: () => 0.5,
    setting: (key) => settings.get(key),
    report: notes.report,
    catalog: {
      databaseNames: () => ['default'],
      tableNames: () => tables.map(({ name }) => name),
      findTable: (database, name) =>
        tables.find((table) => table.database === database && table.name === name),
      findUserFunction: () => undefined,
    },
  });
  return { ...analyzed, notes: notes.all };
}
