import { exportPlainCsv, exportSpreadsheetCsv } from './delimited.ts';
import type { Exporter } from './exporter.ts';
import { exportJson } from './json.ts';

/** `csv` is made to be opened in a spreadsheet, and `plain-csv` to be read by a program. */
export type ExportFormat = 'csv' | 'plain-csv' | 'json' | 'parquet' | 'xlsx';

const EXPORTERS: Record<ExportFormat, () => Promise<Exporter>> = {
  csv: async () => exportSpreadsheetCsv,
  'plain-csv': async () => exportPlainCsv,
  json: async () => exportJson,
  parquet: async () => (await import('./parquet.ts')).exportParquet,
  xlsx: async () => (await import('./xlsx/workbook.ts')).exportXlsx,
};

export function loadExporter(format: ExportFormat): Promise<Exporter> {
  return EXPORTERS[format]();
}
