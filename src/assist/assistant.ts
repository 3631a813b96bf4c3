import type { CatalogSnapshot } from '../connection/catalog.ts';
import type { Span } from '../engine/errors.ts';
import { splitScript, withLibraries } from '../engine/language.ts';
import { complete } from './completion/complete.ts';
import type { ListFiles } from './completion/paths.ts';
import type { Completion } from './completion/suggestion.ts';
import { formatScript } from './format/format.ts';
import { type Hover, hover } from './hover.ts';
import { type FunctionEntry, functionsOn } from './manual.ts';
import type { Edit, Problem } from './problem.ts';
import { type Place, type Script, ScriptChecker } from './script-checker.ts';
import { ScriptState } from './script-state.ts';
import { type Signature, signatureAt } from './signature.ts';

export interface AssistantHost {
  readonly listFiles: ListFiles;
  /** Resolves once the host has had a turn to take in other requests. */
  readonly yieldToHost: () => Promise<void>;
}

/** How long a check runs before it lets a completion in. */
const SLICE_MILLISECONDS = 8;

const WARM_UP = 'select count(*) from (select 1 a) t join (select 1 b) u on a = b where ';

/** All that the editor asks about HiveQL. Arguments and answers are plain data, and offsets are in the script. */
export class Assistant {
  readonly #host: AssistantHost;
  #catalog: string;
  #checker: Promise<ScriptChecker>;
  /** The latest checker that has played the worksheet. A new one would keep a completion waiting while it does. */
  #warmChecker: Promise<ScriptChecker>;
  #lastScript?: Script;
  #checks = 0;

  constructor(catalog: CatalogSnapshot, host: AssistantHost) {
    this.#host = host;
    this.#catalog = textOf(catalog);
    this.#checker = this.#warmChecker = checkerFor(catalog);
    // Builds the parsers before anybody waits for them.
    for (const offset of [1, WARM_UP.length]) void this.complete({ text: WARM_UP }, offset);
  }

  /** Checks use the new catalogue at once, and other questions when this resolves. */
  async setCatalog(catalog: CatalogSnapshot): Promise<void> {
    const text = textOf(catalog);
    if (text === this.#catalog) return;
    this.#catalog = text;
    const checker = (this.#checker = checkerFor(catalog));
    const isLatest = (): boolean => checker === this.#checker;
    if (this.#lastScript) await (await checker).check(this.#lastScript, this.#inSlices(isLatest));
    if (isLatest()) this.#warmChecker = checker;
  }

  /** Gives up, with no answer, once another check has been asked for. */
  async check(script: Script): Promise<Problem[] | undefined> {
    const own = ++this.#checks;
    this.#lastScript = script;
    return (await this.#checker).check(
      script,
      this.#inSlices(() => own === this.#checks),
    );
  }

  async complete(script: Script, offset: number): Promise<Completion> {
    const place = await this.#placeAt(script, offset);
    if (place.text === '' && isInLeadingComment(script.text, offset))
      return { start: offset, suggestions: [] };
    const { start, suggestions } = await complete(place, this.#host.listFiles);
    return { start: place.start + start, suggestions };
  }

  async hover(script: Script, offset: number): Promise<Hover | undefined> {
    const place = await this.#placeAt(script, offset);
    const found = await withLibraries(() => hover(place));
    return found && { ...found, start: place.start + found.start, end: place.start + found.end };
  }

  async signature(script: Script, offset: number): Promise<Signature | undefined> {
    return signatureAt(await this.#placeAt(script, offset));
  }

  /** The statements that overlap the span, or all of them. */
  format(text: string, span?: Span): Edit[] {
    return formatScript(text, span);
  }

  async listFunctions(): Promise<FunctionEntry[]> {
    return functionsOn((await (await this.#checker).placeAt({ text: '' }, 0)).state);
  }

  async #placeAt(script: Script, offset: number): Promise<Place> {
    return (await this.#warmChecker).placeAt(script, offset);
  }

  /** For a check to ask between statements: lets other requests in, and tells whether to go on. */
  #inSlices(isWanted: () => boolean): () => Promise<boolean> {
    let sliceStart = Date.now();
    return async () => {
      if (Date.now() - sliceStart >= SLICE_MILLISECONDS) {
        await this.#host.yieldToHost();
        sliceStart = Date.now();
      }
      return isWanted();
    };
  }
}

/** Equal for equal catalogues. The page also sends one when only the engine's status has changed. */
function textOf(catalog: CatalogSnapshot): string {
  return JSON.stringify(catalog, (_key, value: unknown) => {
    if (value instanceof Map || value instanceof Set) return [...value];
    return typeof value === 'bigint' ? `${value}` : value;
  });
}

async function checkerFor(catalog: CatalogSnapshot): Promise<ScriptChecker> {
  return new ScriptChecker(await ScriptState.of(catalog));
}

/** Between statements, a word typed at the offset would start one, unless it is in a comment. */
function isInLeadingComment(script: string, offset: number): boolean {
  const typed = `${script.slice(0, offset)}x${script.slice(offset)}`;
  return !splitScript(typed).some(({ start }) => start === offset);
}
