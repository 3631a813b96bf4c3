import { openInWorksheet } from './worksheet-requests.ts';

/** Shows a table's first rows in a worksheet. */
export function previewTable(database: string, table: string): void {
  openInWorksheet({
    title: table,
    text: `SELECT * FROM \`${database}\`.\`${table}\` LIMIT 100;\n`,
    run: true,
  });
}
