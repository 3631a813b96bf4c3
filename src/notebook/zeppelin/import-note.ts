import * as v from 'valibot';
import { counted } from '../../engine/errors.ts';
import { DEFAULT_DATABASE } from '../../engine/running.ts';
import { type Cell, type Notebook, withUnixLineEnds } from '../notebook.ts';
import { Forms } from './forms.ts';
import { chartOf } from './graphs.ts';
import { type Script, scriptOf } from './interpreters.ts';

const TEXT = v.nullish(v.string());
const VALUES = v.nullish(v.record(v.string(), v.unknown()), {});
const SHOWN = v.nullable(v.object({ graph: v.optional(v.unknown()) }));

const PARAGRAPH = v.object({
  title: TEXT,
  text: TEXT,
  settings: v.nullish(v.object({ params: VALUES }), {}),
  config: v.nullish(
    v.object({
      enabled: v.nullish(v.boolean()),
      editorSetting: v.nullish(v.object({ language: TEXT })),
      /** Up to Zeppelin 0.6. Later a paragraph has several results, in a list or by their numbers. */
      graph: v.optional(v.unknown()),
      results: v.fallback(v.union([v.array(SHOWN), v.record(v.string(), SHOWN)]), []),
    }),
    { results: [] },
  ),
});

const NOTE = v.object({
  name: TEXT,
  defaultInterpreterGroup: TEXT,
  noteParams: VALUES,
  paragraphs: v.array(PARAGRAPH),
});

export interface ImportedNotebook {
  readonly notebook: Notebook;
  /** Sentences on all that is not as it was in the file. */
  readonly remarks: readonly string[];
}

function readNote(json: string): v.InferOutput<typeof NOTE> {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch (error) {
    throw new Error(`A Zeppelin note is JSON, and this is not: ${(error as Error).message}`);
  }
  // Zeppelin's REST API wraps the note in a `body`.
  const note = v.is(v.object({ body: v.object({}) }), data) ? data.body : data;
  const { success, output, issues } = v.safeParse(NOTE, note, { abortEarly: true });
  if (success) return output;
  throw new Error(
    `It is not a Zeppelin note: ${v.getDotPath(issues[0]) ?? 'paragraphs'} is missing or wrong.`,
  );
}

/** A fence has more backticks than the code has in a row. */
function keptAsText({ text }: Script, why: string, language: string): Cell {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return { kind: 'text', text: `*${why}*\n\n${fence}${language}\n${text}\n${fence}` };
}

/** Reads a note that Zeppelin exported (.json) or stored (.zpln). Throws an error that says what is wrong with it. */
export function importNote(json: string, fileTitle: string): ImportedNotebook {
  const note = readNote(json);
  const forms = new Forms(note.noteParams);
  const cells: Cell[] = [];
  const others = new Map<string, number>();
  let [disabled, simplified] = [0, 0];
  for (const { title, text, settings, config } of note.paragraphs) {
    if (title?.trim()) cells.push({ kind: 'text', text: `### ${title.trim().replace(/\s+/g, ' ')}` });
    const script = scriptOf(
      withUnixLineEnds(text ?? ''),
      note.defaultInterpreterGroup || undefined,
      config.editorSetting?.language ?? undefined,
    );
    const { interpreter, language } = script;
    if (script.text === '') continue;
    if (language === 'markdown') cells.push({ kind: 'text', text: script.text });
    else if (language === 'other') {
      others.set(interpreter, (others.get(interpreter) ?? 0) + 1);
      const advice = interpreter === 'sh' ? ' Paste it into the Terminal.' : '';
      const why = `This paragraph is for %${interpreter}, which a notebook does not run.${advice}`;
      cells.push(keptAsText(script, why, ''));
    } else if (config.enabled === false) {
      disabled++;
      cells.push(keptAsText(script, 'This paragraph was disabled in Zeppelin.', 'sql'));
    } else {
      const graphs = [config.graph, ...Object.values(config.results).map((shown) => shown?.graph)].map(
        chartOf,
      );
      const chart = graphs.findLast((graph) => graph.chart)?.chart;
      if (graphs.some(({ isWhole }) => !isWhole)) simplified++;
      cells.push({
        kind: 'query',
        text: forms.convert(script.text, settings.params),
        ...(chart && { chart }),
      });
    }
  }
  const kept = [...others].map(([name, count]) => `${counted(count, 'paragraph')} for %${name}`);
  if (disabled > 0) kept.push(counted(disabled, 'disabled paragraph'));
  return {
    notebook: {
      // A note's name holds its folders.
      title: note.name?.split('/').at(-1)!.trim() || fileTitle,
      database: DEFAULT_DATABASE,
      variables: forms.variables,
      cells,
    },
    remarks: [
      ...(kept.length > 0 ? [`Kept as text, and not run: ${kept.join(', ')}.`] : []),
      ...(simplified > 0 ? [`${counted(simplified, 'chart')} could not be drawn as in Zeppelin.`] : []),
    ],
  };
}
