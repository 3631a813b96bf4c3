import { SaxesParser } from 'saxes';
import type { Cell } from '../chunk.ts';
import type { Findings } from '../findings.ts';
import { refusal } from '../refusal.ts';
import type { FileRecord } from './records.ts';

const MAX_DEPTH = 100;
/** The key of an element's own text, where it has attributes or children too. */
const TEXT_KEY = 'value';

interface Listener {
  open(path: string, attributes: [string, string][], line: number): void;
  text?(text: string): void;
  close(path: string): void;
}

/** Reads the document, and yields after each piece. Entities that it declares are refused, never expanded. */
async function* walk(pieces: AsyncIterable<string>, listener: Listener): AsyncGenerator<void> {
  const parser = new SaxesParser();
  const paths = [''];
  parser.on('opentag', ({ name, attributes }) => {
    if (paths.push(`${paths.at(-1)}/${name}`) > MAX_DEPTH)
      throw refusal(`the XML at line ${parser.line} is nested too deeply`);
    const own = Object.entries(attributes).filter(([key]) => !/^(xmlns|xsi)(:|$)/.test(key));
    listener.open(paths.at(-1)!, own, parser.line);
  });
  parser.on('text', (text) => listener.text?.(text));
  parser.on('cdata', (text) => listener.text?.(text));
  parser.on('closetag', () => listener.close(paths.pop()!));
  parser.on('error', ({ message }) => {
    throw refusal(`the XML is not well formed at line ${message}`);
  });
  let hasStarted = false;
  for await (const piece of pieces) {
    parser.write(hasStarted ? piece : piece.trimStart());
    hasStarted = true;
    yield;
  }
  parser.close();
}

interface Outline {
  /** The paths of elements that occur more than once in a parent. */
  readonly repeated: Set<string>;
  /** Those of elements with attributes or children, outermost first. */
  readonly structured: Set<string>;
  /** By path, the names of the attributes and children of such elements. */
  readonly members: Map<string, Set<string>>;
}

async function outlineOf(pieces: AsyncIterable<string>): Promise<Outline> {
  const outline: Outline = { repeated: new Set(), structured: new Set(), members: new Map() };
  const parents = [{ path: '', children: new Set<string>() }];
  const steps = walk(pieces, {
    open(path, attributes) {
      const parent = parents.at(-1)!;
      if (parent.children.has(path)) outline.repeated.add(path);
      parent.children.add(path);
      if (parent.path) outline.structured.add(parent.path);
      if (attributes.length > 0) outline.structured.add(path);
      if (!outline.members.has(path)) {
        outline.members.set(path, new Set(attributes.map(([key]) => key)));
        outline.members.get(parent.path)?.add(path.slice(parent.path.length + 1));
      }
      parents.push({ path, children: new Set() });
    },
    close: () => void parents.pop(),
  });
  while (!(await steps.next()).done);
  return outline;
}

/** The outermost elements that repeat, those with fields if there are any; else the lone record. */
function recordPaths({ repeated, structured }: Outline): string[] {
  const outermost = [...repeated].filter(
    (path) => ![...repeated].some((other) => path.startsWith(`${other}/`)),
  );
  const withFields = outermost.filter((path) => structured.has(path));
  if (withFields.length > 0) return withFields;
  return outermost.length > 0 && structured.size === 1 ? outermost : [...structured].slice(0, 2).slice(-1);
}

interface OpenElement {
  readonly members: Map<string, Cell>;
  readonly line: number;
  text: string;
}

/** An element's text, or its members. Those of the same path all take the same form. */
function cellOf({ members, text }: OpenElement, isStructured: boolean): Cell {
  if (!isStructured) return text.includes('\n') ? text.trim() : text;
  return text.trim() === '' ? members : members.set(members.has(TEXT_KEY) ? '#text' : TEXT_KEY, text.trim());
}

/** Reads the text twice: first to learn which elements are the rows, and which repeat within them. */
export async function* xmlRecords(
  text: () => AsyncIterable<string>,
  findings: Findings,
): AsyncGenerator<FileRecord[]> {
  const outline = await outlineOf(text());
  const paths = recordPaths(outline);
  if (paths.length === 0) return;
  const part = findings.choosePart(
    new Map(paths.map((path) => [path, [[...(outline.members.get(path) ?? [])]]])),
    'kind of element',
  );
  findings.note('records', `The rows are the elements at ${part}.`);
  const records: FileRecord[] = [];
  const open: OpenElement[] = [];
  const steps = walk(text(), {
    open(path, attributes, line) {
      if (open.length === 0 && path !== part) return;
      open.push({ members: new Map(attributes.map(([key, value]) => [`@${key}`, value])), line, text: '' });
    },
    text(more) {
      if (open.length > 0) open.at(-1)!.text += more;
    },
    close(path) {
      const element = open.pop();
      if (!element) return;
      const value = cellOf(element, outline.structured.has(path));
      const siblings = open.at(-1)?.members;
      const name = path.slice(path.lastIndexOf('/') + 1);
      if (!siblings) records.push({ value, line: element.line });
      else if (siblings.has(name)) (siblings.get(name) as Cell[]).push(value);
      else siblings.set(name, outline.repeated.has(path) ? [value] : value);
    },
  });
  while (!(await steps.next()).done) yield records.splice(0);
}
