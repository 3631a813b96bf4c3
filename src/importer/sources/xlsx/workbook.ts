import type { Findings } from '../../findings.ts';
import { refusal, shown } from '../../refusal.ts';
import type { Input } from '../input.ts';
import type { Row } from '../source.ts';
import { builtInFormat, type DateSystem, type NumberReader, numberReader } from './number-format.ts';
import { Package, withoutPrefix } from './package.ts';
import { isStringPiece, type SharedParts, Sheet, unescaped } from './sheet.ts';

const PIECE_ROWS = 2048;
/** A cover sheet has no more lines than these. */
const COVER_ROWS = 10;

interface Workbook {
  readonly shared: SharedParts;
  /** By the sheet's name. */
  readonly paths: ReadonlyMap<string, string>;
}

async function sharedStrings(zip: Package, path: string): Promise<string[]> {
  const strings: string[] = [];
  let pieces = '';
  await zip.walk(path, {
    open(name) {
      if (name === 'si') pieces = '';
    },
    close(name, text, parent) {
      if (isStringPiece(name, parent)) pieces += text;
      else if (name === 'si') strings.push(unescaped(pieces));
    },
  });
  return strings;
}

async function numberReaders(
  zip: Package,
  path: string | undefined,
  system: DateSystem,
): Promise<NumberReader[]> {
  const styles = path === undefined ? () => [] : await zip.elements(path);
  const codes = new Map(styles('numFmts/numFmt').map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  const formats = styles('cellXfs/xf').map(
    ({ numFmtId }) => codes.get(numFmtId) ?? builtInFormat(Number(numFmtId)),
  );
  return (formats.length > 0 ? formats : ['']).map((format) => numberReader(format, system));
}

async function openWorkbook(zip: Package): Promise<Workbook> {
  const workbook = await zip.elements('xl/workbook.xml');
  const relations = (await zip.elements('xl/_rels/workbook.xml.rels'))('Relationships/Relationship').map(
    ({ Id, Type = '', Target = '' }) => ({
      id: Id,
      kind: Type.slice(Type.lastIndexOf('/') + 1),
      path: Target.startsWith('/') ? Target.slice(1) : `xl/${Target}`,
    }),
  );
  const pathOf = (wanted: string): string | undefined => relations.find(({ kind }) => kind === wanted)?.path;
  const paths = workbook('sheets/sheet').flatMap((sheet): [string, string][] => {
    const wanted = Object.entries(sheet).find(([key]) => withoutPrefix(key) === 'id')?.[1];
    const relation = relations.find(({ id, kind }) => id === wanted && kind === 'worksheet');
    return relation ? [[sheet.name ?? '', relation.path]] : [];
  });
  const system = /^(1|true)$/.test(workbook('workbook/workbookPr')[0]?.date1904 ?? '') ? 1904 : 1900;
  const stringsPath = pathOf('sharedStrings');
  const shared = {
    strings: stringsPath === undefined ? [] : await sharedStrings(zip, stringsPath),
    numberReaders: await numberReaders(zip, pathOf('styles'), system),
  };
  return { shared, paths: new Map(paths) };
}

/** Reads only the top of each sheet. */
async function chooseSheet(zip: Package, { shared, paths }: Workbook, findings: Findings): Promise<string> {
  const tops = new Map<string, Sheet>();
  for (const [name, path] of paths) {
    const top = new Sheet(shared, COVER_ROWS);
    await zip.walk(path, top);
    if (top.rowCount > 0) tops.set(name, top);
  }
  if (tops.size === 0) throw refusal('the workbook is empty: none of its cells has a value');
  const tables = [...tops].filter(([, { rowCount, width }]) => rowCount > (width > 1 ? 1 : COVER_ROWS));
  if (findings.options.part === undefined && tops.size > 1 && tables.length === 1) {
    const [part] = tables[0]!;
    findings.settle({ part });
    findings.note(
      'other-sheets',
      `Only the sheet ${part} is read; the others hold a few lines and no table.`,
    );
  }
  const previews = Array.from(
    tops,
    ([name, top]) => [name, Array.from(top.rows(), ({ cells }) => cells)] as const,
  );
  return findings.choosePart(new Map(previews), 'sheet');
}

function noteCells({ firstWithoutValue, firstCode, firstMerge }: Sheet, findings: Findings): void {
  if (firstWithoutValue) {
    findings.note(
      'error-cells',
      `Cells with an error such as #DIV/0!, or a formula that was never calculated, are read as NULL. The first is ${firstWithoutValue}.`,
    );
  }
  if (firstCode) {
    const { stored, code, line } = firstCode;
    findings.note(
      'formatted-codes',
      `Numbers that the sheet pads with zeros are read as it shows them: ${stored} in ${findings.place(line)} is ${shown(code)}.`,
    );
  }
  if (firstMerge) {
    findings.note(
      'merged-cells',
      `Merged cells, such as ${firstMerge}, give their value to each row and column that they cover, so a sum counts it as often.`,
    );
  }
}

export async function* workbookRows(input: Input, findings: Findings): AsyncGenerator<Row[]> {
  findings.unit = 'row';
  const zip = await Package.open(input);
  const workbook = await openWorkbook(zip);
  const sheet = new Sheet(workbook.shared);
  await zip.walk(workbook.paths.get(await chooseSheet(zip, workbook, findings))!, sheet);
  noteCells(sheet, findings);
  const piece: Row[] = [];
  for (const row of sheet.rows()) {
    if (piece.push(row) < PIECE_ROWS) continue;
    yield piece.splice(0);
    await input.checkpoint();
  }
  yield piece;
}
