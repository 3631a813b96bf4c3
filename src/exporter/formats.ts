import type { ByteSink, FileWriter } from '../engine/file-formats.ts';
import type { Field } from '../engine/values.ts';
import { exportPlainCsv, exportSpreadsheetCsv } from './delimited.ts';
import { exportJson } from './json.ts';

/** `csv` is made to be opened in a spreadsheet, and `plain-csv` to be read by a program. */
export type ExportFormat = 'csv' | 'plain-csv' | 'json' | 'parquet' | 'xlsx';

export interface ExportTarget {
  readonly sink: ByteSink;
  /** Hears of anything that had to be written otherwise than the user would expect, perhaps many times. */
  readonly note: (message: string) => void;
}

/** Starts a file. Its writer holds no more than a few batches, however many rows pass through. */
export type Exporter = (fields: readonly Field[], target: ExportTarget) => Promise<FileWriter>;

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
