// The examples in docs/, which are all run as tests. Those of a page run in their order, in one fresh workspace
// with any sample that the page names in bold.
//
//   ```sql                  HiveQL. It must succeed, unless its output starts with FAILED.
//   ```sh                   Lines for the Terminal view or, if one starts with `skep`, for the reader's own machine.
//                           Lines that start with `npm` or `npx` are for contributors: what they name must exist.
//   ```ts or ```js          A program that uses the API. The blocks of a page make one module.
//   ```output               What the block before it shows: the last statement's column names, rows and notes, or
//                           standard output. Any run of white space equals any other, and `...` stands for any text.
//   ```csv title="a.csv"    A file in the working directory, in any language.
//   ```sh untested          Something that a test cannot run, such as a server that never ends.
import { readdirSync, readFileSync } from 'node:fs';
import { fromMarkdown } from 'mdast-util-from-markdown';

export interface Example {
  readonly kind: 'file' | 'hiveql' | 'terminal' | 'command' | 'contributor' | 'program';
  /** Such as `docs/api.md:12`. */
  readonly place: string;
  readonly text: string;
  readonly fileName?: string;
  readonly output?: string;
}

function kindOf(language: string, text: string): Example['kind'] | undefined {
  if (language === 'sql') return 'hiveql';
  if (language === 'ts' || language === 'js') return 'program';
  if (language !== 'sh') return undefined;
  if (/^(\w+=\S+ )*np[mx] /m.test(text)) return 'contributor';
  return /(^|\| )(\w+=\S+ )*skep /m.test(text) ? 'command' : 'terminal';
}

function examplesIn(path: string): Example[] {
  const nodes = fromMarkdown(readFileSync(path, 'utf8')).children.filter((node) => node.type === 'code');
  return nodes.flatMap(({ lang, meta, value: text, position }, at) => {
    const fileName = /title="(.+?)"/.exec(meta ?? '')?.[1];
    const kind = fileName ? 'file' : kindOf(lang ?? '', text);
    const output = nodes[at + 1]?.lang === 'output' ? nodes[at + 1]!.value : undefined;
    if (!kind || meta === 'untested') return [];
    return { kind, place: `${path}:${position!.start.line}`, text, fileName, output };
  });
}

/** The pages that have examples of these kinds, each with those and its files. */
export function pagesWith(...kinds: Example['kind'][]): [path: string, examples: Example[]][] {
  return (
    readdirSync('docs')
      // That page is written from the functions' definitions, whose own test runs each example.
      .filter((name) => name.endsWith('.md') && name !== 'functions.md')
      .map((name): [string, Example[]] => [
        `docs/${name}`,
        examplesIn(`docs/${name}`).filter(({ kind }) => kind === 'file' || kinds.includes(kind)),
      ])
      .filter(([, examples]) => examples.some(({ kind }) => kind !== 'file'))
  );
}

const spaced = (text: string): string => text.trim().replace(/\s+/g, ' ');

/** Throws unless an example has shown what the page says it does. */
export function checkOutput({ place, output }: Example, shown: string): void {
  if (output === undefined) return;
  const parts = output.split('...').map((part) => spaced(part).replace(/[^\w\s]/g, '\\$&'));
  if (!new RegExp(`^${parts.join('.*')}$`).test(spaced(shown)))
    throw new Error(`${place} says:\n${output}\n\nbut the example shows:\n${shown}`);
}
