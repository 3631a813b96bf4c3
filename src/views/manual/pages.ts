// The manual is the Markdown in docs/. README.md's table of pages gives their order, and says what each is about.
import readme from '../../../README.md?raw';

export interface Page {
  /** Its file's name, without `.md`. */
  readonly name: string;
  readonly title: string;
  readonly about: string;
  readonly markdown: string;
}

const FILES = import.meta.glob<string>('../../../docs/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const PICTURES = import.meta.glob<string>('../../../docs/images/*', {
  query: '?url',
  import: 'default',
  eager: true,
});

const LISTED = [...readme.matchAll(/^\| *\[(.+?)\]\(docs\/([\w-]+)\.md\) *\| *(.*?) *\|/gm)];

/** A page that the table lacks comes last, under its own heading. */
function pageOf([path, markdown]: [string, string]): Page & { readonly place: number } {
  const name = /([^/]+)\.md$/.exec(path)![1]!;
  const place = LISTED.findIndex((row) => row[2] === name);
  const [, title = /^# (.+)/m.exec(markdown)?.[1] ?? name, , about = ''] = LISTED[place] ?? [];
  return {
    name,
    title,
    about: about.replaceAll('`', ''),
    markdown,
    place: place < 0 ? LISTED.length : place,
  };
}

export const PAGES: readonly Page[] = Object.entries(FILES)
  .map(pageOf)
  .sort((a, b) => a.place - b.place);

/** The address of a picture that a page names as `images/a.png`. */
export function pictureAt(path: string): string | undefined {
  return PICTURES[`../../../docs/${path}`];
}

/** The view's path for a link such as `terminal.md#python` on a page. Nothing if it leads out of the manual. */
export function pathOfLink(link: string, from: Page): string | undefined {
  const [isOwn, name = from.name, anchor] = /^(?:([\w-]+)\.md)?(?:#(.+))?$/.exec(link) ?? [];
  return isOwn ? `/${name}${anchor ? `/${decodeURIComponent(anchor)}` : ''}` : undefined;
}
