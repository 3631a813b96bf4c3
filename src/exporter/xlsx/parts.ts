/** The fixed parts of a workbook (ECMA-376, SpreadsheetML). */

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

/** A spreadsheet's numbers have this many digits. */
export const NUMBER_DIGITS = 15;

/** Places in the list of cell styles. The style for `n` decimals is `fixed + n`. */
export const STYLE = { header: 1, quoted: 2, date: 3, timestamp: 4, fixed: 5 } as const;

const FIRST_CUSTOM_FORMAT = 164;
const NUMBER_FORMATS = [
  'yyyy\\-mm\\-dd',
  'yyyy\\-mm\\-dd\\ hh:mm:ss',
  ...Array.from({ length: NUMBER_DIGITS + 1 }, (_, scale) => (0).toFixed(scale)),
];

function list(name: string, items: readonly string[]): string {
  return `<${name} count="${items.length}">${items.join('')}</${name}>`;
}

function styles(): string {
  const font = (weight: string): string => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;
  const fill = (pattern: string): string => `<fill><patternFill patternType="${pattern}"/></fill>`;
  const style = (format: number, fontId: number, rest = ''): string =>
    `<xf numFmtId="${format}" fontId="${fontId}" fillId="0" borderId="0"${rest}/>`;
  const sections = [
    list(
      'numFmts',
      NUMBER_FORMATS.map(
        (code, at) => `<numFmt numFmtId="${FIRST_CUSTOM_FORMAT + at}" formatCode="${code}"/>`,
      ),
    ),
    list('fonts', [font(''), font('<b/>')]),
    list('fills', [fill('none'), fill('gray125')]),
    list('borders', ['<border/>']),
    list('cellStyleXfs', [style(0, 0)]),
    list('cellXfs', [
      style(0, 0),
      style(0, 1, ' applyFont="1" quotePrefix="1"'),
      style(0, 0, ' quotePrefix="1"'),
      ...NUMBER_FORMATS.map((_, at) => style(FIRST_CUSTOM_FORMAT + at, 0, ' applyNumberFormat="1"')),
    ]),
    list('cellStyles', ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
  ];
  return `<styleSheet xmlns="${MAIN}">${sections.join('')}</styleSheet>`;
}

function relationships(targets: readonly (readonly [type: string, path: string])[]): string {
  const items = targets.map(
    ([type, path], at) => `<Relationship Id="rId${at + 1}" Type="${RELATIONS}/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join('')}</Relationships>`;
}

function contentTypes(parts: readonly (readonly [type: string, path: string])[]): string {
  const overrides = parts.map(
    ([type, path]) =>
      `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
  );
  const relations =
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>';
  return `<Types xmlns="${SCHEMAS}/package/2006/content-types">${relations}${overrides.join('')}</Types>`;
}

/** Relative to `xl/`. Sheets count from 1. */
export function sheetPath(number: number): string {
  return `worksheets/sheet${number}.xml`;
}

/** Every file but the sheets, by its path. */
export function packageParts(sheetCount: number): [path: string, xml: string][] {
  const numbers = Array.from({ length: sheetCount }, (_, at) => at + 1);
  const members = [
    ...numbers.map((number) => ['worksheet', sheetPath(number)] as const),
    ['styles', 'styles.xml'] as const,
  ];
  const sheets = numbers.map(
    (n) => `<sheet name="Result${n > 1 ? ` ${n}` : ''}" sheetId="${n}" r:id="rId${n}"/>`,
  );
  return Object.entries({
    '[Content_Types].xml': contentTypes([['sheet.main', 'workbook.xml'], ...members]),
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>${sheets.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships(members),
    'xl/styles.xml': styles(),
  }).map(([path, xml]) => [path, DECLARATION + xml]);
}

/** The header stays in sight, and each column is `widths` characters wide. */
export function sheetStart(widths: readonly number[]): string {
  const view =
    '<sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView>';
  const columns = widths.map(
    (width, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`,
  );
  return `${DECLARATION}<worksheet xmlns="${MAIN}"><sheetViews>${view}</sheetViews><cols>${columns.join('')}</cols><sheetData>`;
}

export const SHEET_END = '</sheetData></worksheet>';
