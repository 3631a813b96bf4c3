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
import { type Script, ScriptChecker } from './script-checker.ts';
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
  #checker: Promise<ScriptChecker>;
  #checks = 0;

  constructor(catalog: CatalogSnapshot, host: AssistantHost) {
    this.#host = host;
    this.#checker = checkerFor(catalog);
    // Builds the parsers before anybody waits for them.
    for (const offset of [1, WARM_UP.length]) void this.complete({ text: WARM_UP }, offset);
  }

  setCatalog(catalog: CatalogSnapshot): void {
    this.#checker = checkerFor(catalog);
  }

  /** Gives up, with no answer, once another check has been asked for. */
  async check(script: Script): Promise<Problem[] | undefined> {
    const own = ++this.#checks;
    let sliceStart = Date.now();
    return (await this.#checker).check(script, async () => {
      if (Date.now() - sliceStart >= SLICE_MILLISECONDS) {
        await this.#host.yieldToHost();
        sliceStart = Date.now();
      }
      return own === this.#checks;
    });
  }

  async complete(script: Script, offset: number): Promise<Completion> {
    const place = await (await this.#checker).placeAt(script, offset);
    if (place.text === '' && isInLeadingComment(script.text, offset))
      return { start: offset, suggestions: [] };
    const { start, suggestions } = await complete(place, this.#host.listFiles);
    return { start: place.start + start, suggestions };
  }

  async hover(script: Script, offset: number): Promise<Hover | undefined> {
    const place = await (await this.#checker).placeAt(script, offset);
    const found = await withLibraries(() => hover(place));
    return found && { ...found, start: place.start + found.start, end: place.start + found.end };
  }

  async signature(script: Script, offset: number): Promise<Signature | undefined> {
    return signatureAt(await (await this.#checker).placeAt(script, offset));
  }

  /** The statements that overlap the span, or all of them. */
  format(text: string, span?: Span): Edit[] {
    return formatScript(text, span);
  }

  async listFunctions(): Promise<FunctionEntry[]> {
    return functionsOn((await (await this.#checker).placeAt({ text: '' }, 0)).state);
  }
}

async function checkerFor(catalog: CatalogSnapshot): Promise<ScriptChecker> {
  return new ScriptChecker(await ScriptState.of(catalog));
}

/** Between statements, a word typed at the offset would start one, unless it is in a comment. */
function isInLeadingComment(script: string, offset: number): boolean {
  const typed = `${script.slice(0, offset)}x${script.slice(offset)}`;
  return !splitScript(typed).some(({ start }) => start === offset);
}
