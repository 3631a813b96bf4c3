import { strToU8, zipSync } from 'fflate';
import { type Session, Workspace } from '../../engine/running.ts';
import { MemoryStore } from '../../engine/store.ts';
import { importTable, type ImportTableRequest } from '../importer.ts';

export async function freshSession(): Promise<{ workspace: Workspace; session: Session }> {
  const workspace = await Workspace.open({
    store: new MemoryStore(),
    clock: Date.now,
    yieldToHost: async () => {},
  });
  return { workspace, session: await workspace.openSession() };
}

export interface Imported {
  /** `name type` */
  readonly columns: string[];
  readonly rows: (string | null)[][];
  /** Their causes. */
  readonly notes: string[];
  readonly messages: string;
}

/** What SELECT * gives of the table that is made from a file. */
export async function imported(
  data: string | Uint8Array,
  options: Partial<ImportTableRequest> = {},
): Promise<Imported> {
  const { workspace, session } = await freshSession();
  const request = { path: '/tmp/file', table: 't', ...options };
  await workspace.writeFile(request.path, data);
  const { columns, notes } = await importTable(session, request);
  return {
    columns: columns.map(({ name, type }) => `${name} ${type}`),
    rows: await (await session.execute('select * from t')).textRows(),
    notes: notes.map(({ cause }) => cause),
    messages: notes.map(({ message }) => message).join('\n'),
  };
}

type SheetCell = string | number | null | readonly [stored: number, format: string];

interface WorkbookOptions {
  /** Ranges of the first sheet, such as `A2:A4`. */
  readonly merged?: readonly string[];
  readonly date1904?: boolean;
}

/** The least that makes an .xlsx file. */
export function workbook(
  sheets: Record<string, SheetCell[][]>,
  { merged = [], date1904 = false }: WorkbookOptions = {},
): Uint8Array {
  const formats = Object.values(sheets)
    .flat(2)
    .flatMap((cell) => (Array.isArray(cell) ? cell[1] : []));
  const cellXml = (cell: SheetCell, reference: string): string => {
    if (cell === null) return '';
    if (typeof cell === 'string') return `<c r="${reference}" t="inlineStr"><is><t>${cell}</t></is></c>`;
    const [value, format] = typeof cell === 'number' ? [cell] : cell;
    return `<c r="${reference}" s="${formats.indexOf(format) + 1}"><v>${value}</v></c>`;
  };
  const each = (write: (name: string, number: number) => string): string =>
    Object.keys(sheets)
      .map((name, at) => write(name, at + 1))
      .join('');
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const parts = new Map([
    [
      'xl/workbook.xml',
      `<workbook xmlns:r="${relations}"><workbookPr date1904="${date1904}"/><sheets>${each((name, n) => `<sheet name="${name}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    ],
    [
      'xl/_rels/workbook.xml.rels',
      `<Relationships><Relationship Id="s" Type="${relations}/styles" Target="styles.xml"/>${each((_, n) => `<Relationship Id="r${n}" Type="${relations}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}</Relationships>`,
    ],
    [
      'xl/styles.xml',
      `<styleSheet><numFmts>${formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode='${code}'/>`).join('')}</numFmts><cellXfs><xf numFmtId="0"/>${formats.map((_, at) => `<xf numFmtId="${164 + at}"/>`).join('')}</cellXfs></styleSheet>`,
    ],
  ]);
  for (const [at, rows] of Object.values(sheets).entries()) {
    const xml = rows.map(
      (cells, row) =>
        `<row r="${row + 1}">${cells.map((cell, column) => cellXml(cell, `${'ABCDEFGH'[column]}${row + 1}`)).join('')}</row>`,
    );
    parts.set(
      `xl/worksheets/sheet${at + 1}.xml`,
      `<worksheet><sheetData>${xml.join('')}</sheetData><mergeCells>${(at === 0 ? merged : []).map((range) => `<mergeCell ref="${range}"/>`).join('')}</mergeCells></worksheet>`,
    );
  }
  return zipSync(Object.fromEntries(Array.from(parts, ([path, xml]) => [path, strToU8(xml)])));
}
