import { decodeText } from '../../columns/byte-ranges.ts';
import { concatenate } from '../../columns/concatenate.ts';
import { TextBuilder } from '../../columns/text-builder.ts';
import { HiveError } from '../../types/error.ts';
import { FindingTally } from '../finding.ts';
import type { Decoded, FileLayout, FileReader, LineReader, ReadingStages, SourceLine } from '../format.ts';
import type { LineDecoder } from '../row-codec.ts';
import { type Charset, charsetOf } from './charset.ts';
import { examineHead } from './head.ts';
import { findInvalidText } from './invalid-text.ts';
import { type LineSource, marginsOf, withoutMargins } from './line-source.ts';
import { findLines } from './cut-lines.ts';
import { chunksOf } from './lines.ts';

export class TextReader implements FileReader, LineReader, ReadingStages {
  readonly splitCount: number;
  readonly headerLines: number;
  readonly lines: LineReader = this;
  readonly stages: ReadingStages = this;
  readonly #path: string;
  readonly #source: LineSource;
  readonly #decoder: LineDecoder;
  readonly #layout: FileLayout;
  readonly #charset: Charset | undefined;
  /** By column, what makes the dictionary of its vectors. */
  readonly #builders: (TextBuilder | undefined)[] = [];

  constructor(path: string, source: LineSource, decoder: LineDecoder, layout: FileLayout) {
    this.#path = path;
    this.splitCount = source.splitCount;
    const [header, footer] = marginsOf(layout);
    this.headerLines = header;
    this.#source = withoutMargins(source, header, footer);
    this.#decoder = decoder;
    this.#layout = layout;
    this.#charset = charsetOf(layout.properties);
  }

  async read(split: number, columns: readonly number[]): Promise<Decoded> {
    return this.decode(split, await this.fetch(split), columns);
  }

  async fetch(split: number): Promise<Uint8Array[]> {
    const { bytes, header } = await this.#source.read(split);
    return header ? [bytes, header] : [bytes];
  }

  decode(split: number, [stored, header]: readonly Uint8Array[], columns: readonly number[]): Decoded {
    const bytes = this.#toUtf8(stored!);
    const tally = new FindingTally();
    if (split === 0) tally.add(0, examineHead(bytes, header, this.#layout.columns, this.#decoder));
    const parts = Array.from(chunksOf(bytes), (chunk) => {
      const part = this.#decode(chunk, columns);
      tally.add(0, findInvalidText(chunk, part.vectors));
      tally.add(part.length, part.findings);
      return part.vectors;
    });
    const vectors = columns.map((column, i) =>
      concatenate(
        this.#layout.columns[column]!.type,
        parts.map((part) => part[i]!),
      ),
    );
    for (const [i, column] of columns.entries()) this.#builders[column] ??= TextBuilder.of(vectors[i]!);
    return { length: tally.rows, vectors, findings: tally.findings };
  }

  adopt(decoded: Decoded, columns: readonly number[]): Decoded {
    const vectors = decoded.vectors.map((vector, i) => this.#builders[columns[i]!]?.adopt(vector) ?? vector);
    return { ...decoded, vectors };
  }

  release(): void {
    this.#source.release();
  }

  async offsets(split: number): Promise<Float64Array> {
    const { bytes, offset } = await this.#source.read(split);
    return Float64Array.from(findLines(bytes).starts, (start) => offset + start);
  }

  async line(split: number, row: number): Promise<SourceLine> {
    const { bytes, starts, ends } = findLines(this.#toUtf8((await this.#source.read(split)).bytes));
    const text = decodeText(bytes, starts[row], ends[row]);
    return { text, fields: this.#decoder.fieldsOf(text) };
  }

  #decode(chunk: Uint8Array, columns: readonly number[]): Decoded {
    try {
      return this.#decoder.decodeLines?.(chunk, columns) ?? this.#decoder.decode(findLines(chunk), columns);
    } catch (error) {
      if (!(error instanceof HiveError)) throw error;
      throw new HiveError(error.headline, {
        explanation: `Cannot read ${this.#path}. ${error.explanation ?? ''}`,
      });
    }
  }

  #toUtf8(bytes: Uint8Array): Uint8Array {
    return this.#charset?.toUtf8(bytes) ?? bytes;
  }
}
