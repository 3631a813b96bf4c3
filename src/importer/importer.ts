import type { ByteProgress } from '../connection/files.ts';
import type {
  ColumnEdits,
  ImportColumn,
  ImportReport,
  ImportRequest,
  Imports,
  Inspection,
  ReadOptions,
} from '../connection/imports.ts';
import type { TextRow } from '../connection/queries.ts';
import type { Watch } from '../connection/watch.ts';
import { checkDistinctNames } from '../engine/catalog.ts';
import { HiveError } from '../engine/errors.ts';
import { nameOf } from '../engine/file-system.ts';
import { type Session, StoppedError, textRowsOf } from '../engine/running.ts';
import { typeName } from '../engine/values.ts';
import { surveyCells } from './cell-survey.ts';
import type { Draft, Survey } from './draft.ts';
import { checkedOptions, checkTarget } from './options.ts';
import { unanswered } from './refusal.ts';
import { surveySchema } from './schema-survey.ts';
import { type Input, inputOf } from './sources/input.ts';
import { binaryFormatOf } from './sources/open.ts';
import { tableStatement } from './statement.ts';

export interface ImportTableRequest extends ReadOptions {
  /** In HDFS, or after `file://` on the local disk. */
  readonly path: string;
  /** `table` or `database.table`. It must not exist yet. */
  readonly table: string;
  readonly columns?: ColumnEdits;
  readonly signal?: AbortSignal;
}

const PREVIEW_ROWS = 100;

async function surveyOf(input: Input, options: ReadOptions): Promise<Survey> {
  const format = (await binaryFormatOf(input)) ?? options.format;
  const declaresColumns = format === 'Parquet' || format === 'ORC' || format === 'Avro';
  return (declaresColumns ? surveySchema : surveyCells)(input, { ...options, format });
}

/** Whichever step hears the Stop, the caller gets the same error as from a statement. */
function stoppable<T>(work: Promise<T>, watch?: Watch<ByteProgress>): Promise<T> {
  return work.catch((error: unknown) => Promise.reject(watch?.signal?.aborted ? new StoppedError() : error));
}

function columnsOf({ fields }: Draft): ImportColumn[] {
  return fields.map(({ name, type }) => ({ name, type: typeName(type) }));
}

async function previewOf(draft: Draft): Promise<TextRow[]> {
  checkDistinctNames(draft.fields.map(({ name }) => name));
  const batch = await draft.firstBatch();
  return batch ? textRowsOf(batch.slice(0, PREVIEW_ROWS), draft.fields) : [];
}

/** Makes tables from files, as the user of one session. */
export class Importer implements Imports {
  readonly #session: Session;
  #last?: { readonly key: string; readonly survey: Survey };

  constructor(session: Session) {
    this.#session = session;
  }

  async inspect(request: ImportRequest, watch?: Watch<ByteProgress>): Promise<Inspection> {
    const { survey, options } = await this.#read(request, watch);
    const inspection = async (edits: ColumnEdits): Promise<Inspection> => {
      const draft = survey.draft(options, edits);
      const { parts, questions, notes } = draft.findings;
      const firstRows = await previewOf(draft);
      return {
        options: draft.findings.options,
        parts,
        questions,
        notes,
        fields: draft.fields,
        columns: columnsOf(draft),
        ownNames: survey.draft(options, []).fields.map(({ name }) => name),
        rowCount: survey.rowCount,
        firstRows,
      };
    };
    try {
      return await inspection(request.columns ?? []);
    } catch (error) {
      if (!(error instanceof HiveError)) throw error;
      return { ...(await inspection([])), problem: error.message };
    }
  }

  async create(request: ImportRequest, table: string, watch?: Watch<ByteProgress>): Promise<ImportReport> {
    const { input, survey, options } = await this.#read(request, watch);
    const draft = survey.draft(options, request.columns ?? []);
    const { questions, notes } = draft.findings;
    if (questions.length > 0) throw unanswered(questions);
    const statement = tableStatement(table, draft.fields);
    const rows = (): ReturnType<Draft['batches']> => draft.batches(input);
    await stoppable(this.#session.createTableFromRows(statement, rows, { signal: watch?.signal }), watch);
    await this.release();
    return { statement, columns: columnsOf(draft), rowCount: survey.rowCount, notes };
  }

  async release(): Promise<void> {
    this.#last = undefined;
  }

  async #read(
    { id, source, options: given }: ImportRequest,
    watch?: Watch<ByteProgress>,
  ): Promise<{ input: Input; survey: Survey; options: ReadOptions }> {
    const options = checkedOptions(given);
    const stored = typeof source === 'string' ? this.#session.openFile(source) : undefined;
    const [name, blob] = stored
      ? [nameOf(stored.path), await stored.blob()]
      : [(source as File).name, source as File];
    const input = inputOf(name, blob, this.#session.host, watch);
    const {
      trim: _trim,
      missingAsNull: _missing,
      convertText: _convert,
      decimalMark: _mark,
      dateOrder: _order,
      firstYear: _year,
      ...layout
    } = options;
    const key = JSON.stringify([id, stored?.contentId, layout]);
    let last = this.#last;
    if (last?.key !== key) {
      await this.release();
      this.#last = last = { key, survey: await stoppable(surveyOf(input, layout), watch) };
    }
    return { input, survey: last.survey, options };
  }
}

/** Upload Table without a person to ask: it rejects if the file leaves a question open. */
export async function importTable(session: Session, request: ImportTableRequest): Promise<ImportReport> {
  checkTarget(request);
  const { path, table, columns, signal, ...options } = request;
  return new Importer(session).create({ id: path, source: path, options, columns }, table, { signal });
}
