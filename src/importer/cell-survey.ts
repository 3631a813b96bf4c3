import type { ColumnEdits, Question, ReadOptions } from '../connection/imports.ts';
import {
  Batch,
  constantVector,
  type Dictionary,
  dictionaryVector,
  take,
  type Vector,
  vectorOf,
} from '../engine/batches.ts';
import { HiveError } from '../engine/errors.ts';
import { type Field, isText } from '../engine/values.ts';
import { type CellColumn, type Chunk, textOf } from './chunk.ts';
import { type Draft, editedType, misfit, namedColumns, type Survey } from './draft.ts';
import { Findings } from './findings.ts';
import { refusal, shown, unanswered } from './refusal.ts';
import type { Input } from './sources/input.ts';
import { openSource } from './sources/open.ts';
import { NotUtf8 } from './sources/text.ts';
import { Shape } from './values/shape.ts';
import { type Typed, TypeInference } from './values/type-inference.ts';

/** Up to about this many bytes, the cells are kept, so that the file is parsed only once. */
const KEPT_BYTES = 192 << 20;
const ENTRY_BYTES = 40;
const TREE_BYTES = 200;

type PlannedColumn = Field & Typed & { readonly position: number };

function vectorFor({ entries, lines, codes }: CellColumn, column: PlannedColumn, findings: Findings): Vector {
  const values = entries.map((cell, at) => {
    const value = column.convert(cell);
    if (value === undefined) throw misfit(column, textOf(cell), findings.place(lines[at]!));
    return value;
  });
  return isText(column.type)
    ? dictionaryVector(codes, values as Dictionary)
    : take(vectorOf(column.type, values), codes);
}

async function batchOf(
  { length, columns }: Chunk,
  planned: readonly PlannedColumn[],
  findings: Findings,
  checkpoint?: Input['checkpoint'],
): Promise<Batch> {
  const vectors: Vector[] = [];
  for (const column of planned) {
    await checkpoint?.();
    const cells = columns[column.position];
    vectors.push(cells ? vectorFor(cells, column, findings) : constantVector(column.type, null, length));
  }
  return new Batch(length, vectors);
}

/** Hive's names have no case, so `T` beside `t` gets another name. */
function noteCaseTwins(
  headings: readonly string[],
  names: readonly { name: string }[],
  findings: Findings,
): void {
  const first = new Map(headings.toReversed().map((heading) => [heading.toLowerCase(), heading]));
  const at = headings.findIndex((heading) => first.get(heading.toLowerCase()) !== heading);
  if (at < 0) return;
  const [twin, heading] = [first.get(headings[at]!.toLowerCase())!, headings[at]!];
  findings.note(
    'case-twins',
    `${shown(twin)} and ${shown(heading)} differ only in case. They stay two columns, and the second is ${names[at]!.name}.`,
  );
}

/** A file whose types have to be worked out from its cells. */
class CellSurvey implements Survey {
  rowCount = 0;
  readonly #options: ReadOptions;
  readonly #findings: Findings;
  readonly #shapes: Shape[] = [];
  #headings: readonly string[] = [];
  /** All of them if they fit, or else the first. */
  readonly #chunks: Chunk[] = [];
  #bytes = 0;

  constructor(options: ReadOptions) {
    this.#options = options;
    this.#findings = new Findings(options);
  }

  async read(input: Input, question?: Question): Promise<this> {
    if (question) this.#findings.ask(question.message, question.choices);
    const source = await openSource(input, this.#findings);
    for await (const chunk of source.chunks) await this.#examine(chunk, input);
    this.#headings = source.headings;
    while (this.#shapes.length < source.headings.length) this.#shapes.push(this.#newShape());
    if (this.#positions().length === 0) throw refusal('the file is empty: it has no columns and no rows');
    return this;
  }

  draft(options: ReadOptions, edits: ColumnEdits): Draft {
    const findings = this.#findings.extended(options);
    const positions = this.#positions();
    const headings = positions.map((position) => this.#headings[position] ?? '');
    const names = namedColumns(headings, edits);
    noteCaseTwins(headings, names, findings);
    const inference = new TypeInference(this.#shapes, findings);
    const silent = new TypeInference(this.#shapes, findings.extended({}));
    const planned = positions.map((position, at): PlannedColumn => {
      const [shape, { name }] = [this.#shapes[position]!, names[at]!];
      const type = editedType(edits[at]?.type, silent.inferred(shape, name).type);
      return {
        ...names[at]!,
        ...(type ? inference.chosen(shape, name, type) : inference.inferred(shape, name)),
        position,
      };
    });
    inference.askForCentury();
    const chunksOf = this.#chunksOf.bind(this);
    return {
      findings,
      fields: planned.map(({ name, type, comment }) => ({ name, type, comment })),
      async *batches(input) {
        for await (const chunk of await chunksOf(input))
          yield batchOf(chunk, planned, findings, input.checkpoint);
      },
      firstBatch: async () => this.#chunks[0] && batchOf(this.#chunks[0], planned, findings),
    };
  }

  /** A column with neither a heading nor a value is no column. */
  #positions(): number[] {
    return [...this.#shapes.keys()].filter((at) => this.#headings[at] || this.#shapes[at]!.isFilled);
  }

  #newShape(): Shape {
    const { format } = this.#findings.options;
    return new Shape(format === 'JSON' || format === 'xlsx');
  }

  async #examine(chunk: Chunk, { checkpoint }: Input): Promise<void> {
    this.rowCount += chunk.length;
    for (const [position, { entries, lines, codes }] of chunk.columns.entries()) {
      await checkpoint();
      const shape = (this.#shapes[position] ??= this.#newShape());
      let bytes = codes.byteLength;
      for (let at = 1; at < entries.length; at++) {
        const cell = entries[at]!;
        shape.add(cell, lines[at]!);
        bytes += typeof cell === 'string' ? ENTRY_BYTES + cell.length : TREE_BYTES;
      }
      // The entries keep the text that they were cut from alive.
      this.#bytes += bytes + 8 * codes.length;
    }
    this.#chunks.push(chunk);
    if (this.#bytes > KEPT_BYTES) this.#chunks.length = 1;
  }

  async #chunksOf(input: Input): Promise<AsyncIterable<Chunk> | Iterable<Chunk>> {
    if (this.#bytes <= KEPT_BYTES) return this.#keptChunks(input);
    return (await openSource(input, new Findings(this.#options))).chunks;
  }

  *#keptChunks({ watch }: Input): Generator<Chunk> {
    for (const [done, chunk] of this.#chunks.entries()) {
      watch?.onProgress?.({ done, total: this.#chunks.length });
      yield chunk;
    }
  }
}

/** Reads a text file or a workbook. While its encoding is a question, the preview shows the first choice. */
export async function surveyCells(input: Input, options: ReadOptions): Promise<Survey> {
  try {
    return await new CellSurvey(options).read(input);
  } catch (error) {
    if (!(error instanceof NotUtf8)) throw error;
    const { question } = error;
    for (const choice of question.choices.slice(0, 2)) {
      try {
        return await new CellSurvey({ ...options, ...choice.options }).read(input, question);
      } catch (failure) {
        // The encoding may be the cause, so it is the thing to settle first.
        if (!(failure instanceof HiveError)) throw failure;
      }
    }
    throw unanswered([question]);
  }
}
