import { BlobReader, type Entry, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { SaxesParser } from 'saxes';
import { HiveError } from '../../../engine/errors.ts';
import { fileDecoder } from '../../../engine/values.ts';
import { refusal } from '../../refusal.ts';
import type { Input } from '../input.ts';

/** A sheet is held whole, since its merged cells are listed after its rows. */
const MAX_BYTES = 50e6;
const MAX_PART_BYTES = 1e9;
const ENOUGH = new Error('The listener has heard enough');

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Elements are named without their prefix. */
export interface XmlListener {
  open(name: string, attributes: Attributes, parent: string | undefined): void;
  /** `text` is what stands before the closing tag. */
  close?(name: string, text: string, parent: string | undefined): void;
  /** Once this is true, the rest is not read. */
  isDone?(): boolean;
}

export function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

export function unsound(cause: string): HiveError {
  return refusal(
    `the file is not a sound .xlsx workbook (${cause})`,
    'Unzip an archive first, and save any other spreadsheet as .xlsx or CSV.',
  );
}

function parserFor(listener: XmlListener): SaxesParser {
  const parser = new SaxesParser({ position: false });
  const open: string[] = [];
  let text = '';
  parser.on('opentag', ({ name, attributes }) => {
    text = '';
    listener.open(withoutPrefix(name), attributes as Attributes, open.at(-1));
    open.push(withoutPrefix(name));
  });
  parser.on('text', (more) => (text += more));
  parser.on('cdata', (more) => (text += more));
  parser.on('closetag', () => {
    const name = open.pop()!;
    listener.close?.(name, text, open.at(-1));
  });
  return parser;
}

/** A workbook's zip file, whose members are XML documents. The standard calls them a package and its parts. */
export class Package {
  readonly #input: Input;
  readonly #parts: ReadonlyMap<string, Entry>;

  private constructor(input: Input, entries: readonly Entry[]) {
    this.#input = input;
    this.#parts = new Map(
      entries.map((entry) => [entry.filename.replaceAll('\\', '/').toLowerCase(), entry]),
    );
  }

  static async open(input: Input): Promise<Package> {
    if (input.blob.size > MAX_BYTES)
      throw refusal('the workbook is larger than 50 MB', 'Save the sheet as CSV.');
    const reader = new ZipReader(new BlobReader(input.blob), { useWebWorkers: false, checkCrc32: true });
    const entries = await reader.getEntries().catch(({ message }: Error) => Promise.reject(unsound(message)));
    if (entries.some(({ uncompressedSize }) => uncompressedSize > MAX_PART_BYTES))
      throw refusal('the workbook unpacks to more than 1 GB', 'Save the sheet as CSV.');
    return new Package(input, entries);
  }

  async walk(path: string, listener: XmlListener): Promise<void> {
    const part = this.#parts.get(path.toLowerCase());
    if (!part || part.directory) throw unsound(`it has no ${path}`);
    const parser = parserFor(listener);
    let decoder: TextDecoder | undefined;
    let done = 0;
    const write = async (bytes: Uint8Array): Promise<void> => {
      parser.write((decoder ??= fileDecoder(bytes)).decode(bytes, { stream: true }));
      if (listener.isDone?.()) throw ENOUGH;
      await this.#input.checkpoint({ done: (done += bytes.length), total: part.uncompressedSize });
    };
    try {
      await part.getData(new WritableStream({ write }));
      parser.close();
    } catch (error) {
      if (error !== ENOUGH) throw error instanceof HiveError ? error : unsound((error as Error).message);
    }
  }

  /** Finds the attributes of a small part's elements by `parent/child`. */
  async elements(path: string): Promise<(place: string) => Attributes[]> {
    const found: [place: string, attributes: Attributes][] = [];
    await this.walk(path, {
      open: (name, attributes, parent) => found.push([`${parent}/${name}`, attributes]),
    });
    return (wanted) => found.filter(([place]) => place === wanted).map(([, attributes]) => attributes);
  }
}
