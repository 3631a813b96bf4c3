import { fromMarkdown } from 'mdast-util-from-markdown';
import * as v from 'valibot';
import { parseDocument } from 'yaml';
import { Id, type Step } from '../formats/lab.ts';
import { describeIssue } from '../formats/versioned-json.ts';
import { slugOf } from '../slug.ts';
import { withoutComments } from './comments.ts';
import { mistake } from './mistake.ts';

const FRONT_MATTER = /^---[ \t]*\n([^]*?)^---[ \t]*$/m;
const HINT = /^[*_]*Hint(?: \d+)?[*_]*:[*_]*\s*/im;

const ByFileName = v.optional(
  v.map(v.string(), v.string(), 'the lines below it must be indented'),
  new Map(),
);
const Settings = v.strictObject(
  {
    id: v.optional(Id),
    /** Where files go that do not belong in the home directory. */
    files: ByFileName,
    /** Files that are generated, each with the name of its sample. */
    samples: ByFileName,
    seed: v.optional(v.pipe(v.number(), v.integer()), 1),
  },
  'there is no such setting',
);
export type Settings = v.InferOutput<typeof Settings>;

export type Section = Pick<Step, 'id' | 'title' | 'text' | 'hints'>;

export interface Handout {
  readonly settings: Settings;
  readonly title: string;
  readonly introduction: string;
  readonly sections: readonly Section[];
}

/** Reads lab.md: settings between `---` lines, a `#` title, and a `##` heading for each step. */
export function readHandout(source: string): Handout {
  const frontMatter = source.startsWith('---') ? FRONT_MATTER.exec(source) : null;
  const markdown = withoutComments(source.slice(frontMatter?.[0].length));
  const opening: Section = { id: '', title: '', text: '', hints: [] };
  const sections: Section[] = [];
  for (const node of fromMarkdown(markdown).children) {
    const text = markdown.slice(
      node.position!.start.offset! - node.position!.start.column + 1,
      node.position!.end.offset,
    );
    const heading = text.replace(/^\s*#+|\s#+\s*$|\n[-=]+\s*$|`/g, '').trim();
    const unquoted = text.replace(/^ *> ?/gm, '');
    const section = sections.at(-1) ?? opening;
    if (node.type === 'heading' && node.depth === 1 && !opening.title) opening.title = heading;
    else if (node.type === 'heading' && node.depth === 2) sections.push(newSection(heading, sections));
    else if (section !== opening && unquoted.search(HINT) === 0)
      section.hints.push(
        ...unquoted
          .split(HINT)
          .slice(1)
          .map((hint) => hint.trim()),
      );
    else section.text += `${section.text && '\n\n'}${text}`;
  }
  if (!opening.title) throw mistake('lab.md', 'it has no title', 'Start it with a line such as "# My lab".');
  if (sections.length === 0)
    throw mistake('lab.md', 'it has no steps', 'Start each with a heading such as "## Count the rows".');
  const settings = readSettings(frontMatter?.[1] ?? '');
  return { settings, title: opening.title, introduction: opening.text, sections };
}

/** A step's id leaves out its number, so that steps can be put in between. */
export function stepIdOf(heading: string): string {
  return slugOf(withoutNumber(heading));
}

function withoutNumber(heading: string): string {
  return heading.replace(/^(?:step\s*)?\d+[.):]\s+/i, '');
}

function newSection(heading: string, earlier: readonly Section[]): Section {
  const id = stepIdOf(heading);
  if (id === '' || earlier.some((section) => section.id === id))
    throw mistake('lab.md', `the heading "${heading}" is empty or used twice`, 'Give each step its own.');
  return { id, title: withoutNumber(heading), text: '', hints: [] };
}

function readSettings(yaml: string): Settings {
  const fix =
    'Between the --- lines go id, seed, and under files or samples, indented lines of "name: value".';
  const document = parseDocument(`\n${yaml}`, { stringKeys: true });
  const [error] = document.errors;
  if (error) throw mistake('lab.md', error.message.replace(/:?\n[^]*/, ''), fix);
  let written: unknown;
  try {
    written = document.toJS({ mapAsMap: true }) ?? new Map();
  } catch (aliasError) {
    // To YAML, a name such as *.csv is an alias, and it is looked up only now.
    throw mistake('lab.md', (aliasError as Error).message, fix);
  }
  if (!(written instanceof Map)) throw mistake('lab.md', 'its settings are not "name: value" lines', fix);
  const settings = v.safeParse(Settings, Object.fromEntries(written));
  if (!settings.success) throw mistake('lab.md', describeIssue(settings.issues[0]), fix);
  return settings.output;
}
