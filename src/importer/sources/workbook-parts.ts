import { unzipSync } from 'fflate';
import { SaxesParser } from 'saxes';
import { decodeUtf8 } from '../../engine/values.ts';

/* What read-excel-file does not pass on is read from the XML files inside the workbook. */

type Attributes = Record<string, string | undefined>;

function partOf(workbook: Uint8Array, path: string): string {
  const [bytes] = Object.values(unzipSync(workbook, { filter: ({ name }) => name === path }));
  return bytes ? decodeUtf8(bytes) : '';
}

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** Visits the elements of one name that are children of another. */
function eachElement(
  xml: string,
  parent: string,
  child: string,
  visit: (attributes: Attributes) => void,
): void {
  const parser = new SaxesParser();
  const open: string[] = [];
  parser.on('opentag', ({ name, attributes }) => {
    if (open.at(-1) === parent && withoutPrefix(name) === child) visit(attributes);
    open.push(withoutPrefix(name));
  });
  parser.on('closetag', () => open.pop());
  // The workbook has been read already, by a parser that forgives more.
  parser.on('error', () => {});
  parser.write(xml).close();
}

function elementsOf(xml: string, parent: string, child: string): Attributes[] {
  const found: Attributes[] = [];
  eachElement(xml, parent, child, (attributes) => found.push(attributes));
  return found;
}

export interface SheetParts {
  readonly xml: string;
  /** By the number of a style, its number format, if that is not built in. */
  readonly formats: readonly (string | undefined)[];
}

export function sheetParts(workbook: Uint8Array, sheet: string): SheetParts {
  const relations = elementsOf(
    partOf(workbook, 'xl/_rels/workbook.xml.rels'),
    'Relationships',
    'Relationship',
  );
  const related = (isWanted: (relation: Attributes) => unknown): string => {
    const target = relations.find(isWanted)?.Target ?? '';
    return partOf(workbook, target.startsWith('/') ? target.slice(1) : `xl/${target}`);
  };
  const entry = elementsOf(partOf(workbook, 'xl/workbook.xml'), 'sheets', 'sheet').find(
    ({ name }) => name === sheet,
  );
  const id = Object.entries(entry ?? {}).find(([key]) => withoutPrefix(key) === 'id')?.[1];
  const styles = related(({ Type }) => Type?.endsWith('/styles'));
  const codes = new Map(
    elementsOf(styles, 'numFmts', 'numFmt').map((format) => [format.numFmtId, format.formatCode]),
  );
  return {
    xml: related(({ Id }) => Id === id),
    formats: elementsOf(styles, 'cellXfs', 'xf').map(({ numFmtId }) => codes.get(numFmtId)),
  };
}

export interface NumberCell {
  /** Both from 0. */
  readonly row: number;
  readonly column: number;
  readonly style: number;
}

export function eachNumberCell({ xml }: SheetParts, visit: (cell: NumberCell) => void): void {
  eachElement(xml, 'row', 'c', ({ r = '', s = '0', t = 'n' }) => {
    const [, letters, digits] = /^([A-Z]+)(\d+)$/.exec(r) ?? [];
    if (t !== 'n' || !letters) return;
    const column = Array.from(letters).reduce((sum, letter) => sum * 26 + Number.parseInt(letter, 36) - 9, 0);
    visit({ row: Number(digits) - 1, column: column - 1, style: Number(s) });
  });
}
