/** LibreOffice opens the CSV and the workbook that RESULTS downloads, and tells what each cell then holds. */

import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import Papa from 'papaparse';
import { connect } from '../../src/connection/results/testing/connect.ts';
import { libreOffice } from './programs.ts';
import { difference, type Suite } from './suite.ts';

/** HiveQL; what its cell shows in the workbook; and in the CSV, if the manual says that it differs. */
const CELLS: readonly (readonly [string, string, string?])[] = [
  ["'蜂蜜 мёд 🐝'", '蜂蜜 мёд 🐝'],
  [String.raw`'a,"b"\nc'`, 'a,"b"\nc'],
  ["'<&> _x0041_'", '<&> _x0041_'],
  ["'NULL'", 'NULL'],
  ['cast(null as int)', ''],
  ["'=1+1'", '=1+1', "'=1+1"],
  ["'@SUM(1)'", '@SUM(1)', "'@SUM(1)"],
  ["'007'", '007', '7'],
  ['-5', '-5'],
  ['1234.56', '1234.56'],
  ['123456789012345', '123456789012345'],
  ['9223372036854775807', '9223372036854775807', '9.22337203685478E+018'],
  ["date '2024-02-29'", '2024-02-29'],
  ["date '1899-12-31'", '1899-12-31'],
  ["timestamp '2024-02-29 01:02:03'", '2024-02-29 01:02:03'],
  ["map('a', array(1, 2))", '{"a":[1,2]}'],
];

/** Commas, double quotes and UTF-8. */
const CSV_FILTER = 'Text - txt - csv (StarCalc):44,34,76';

export const spreadsheetExports: Suite = async (folder) => {
  const { query, results } = await connect();
  const header = CELLS.map((_, at) => `c${at}`);
  const { id } = await query(`select ${CELLS.map(([value], at) => `${value} as ${header[at]}`).join()}`);
  const formats = ['xlsx', 'csv'] as const;
  const files = formats.map((format) => join(folder, `from-${format}.${format}`));
  for (const [at, format] of formats.entries())
    await writeFile(files[at], (await results.export({ result: id }, format)).data.stream());

  await libreOffice([files[0]], `csv:${CSV_FILTER}`, join(folder, 'opened'));
  // These are the answers to the dialog that opening a CSV brings up.
  await libreOffice([files[1]], `csv:${CSV_FILTER}`, join(folder, 'opened'), `--infilter=${CSV_FILTER}`);
  return Promise.all(
    formats.map(async (format) => {
      const text = await readFile(join(folder, 'opened', `from-${format}.csv`), 'utf8');
      const expected = CELLS.map(([, inWorkbook, inCsv = inWorkbook]) =>
        format === 'csv' ? inCsv : inWorkbook,
      );
      const shown = Papa.parse<string[]>(text.trim(), { delimiter: ',' }).data;
      return { name: format, fault: difference([header, expected], shown) };
    }),
  );
};
