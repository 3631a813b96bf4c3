import GithubSlugger from 'github-slugger';
import type { Page } from './pages.ts';

/** A heading, and the text up to the next. */
export interface Section {
  readonly page: Page;
  /** Such as `/terminal/python`. */
  readonly path: string;
  /** 1 for the page's title. */
  readonly depth: number;
  readonly heading: string;
  readonly text: string;
}

/** A fenced block, in which `#` starts no heading, or else a heading. */
const FENCE_OR_HEADING = /^ *```[^]*?^ *```|^(#+) (.+)/gm;

/** Good enough to search and to quote from. Parsing the whole manual would keep the first search waiting. */
function plainText(markdown: string): string {
  return markdown
    .replace(/^ *```.*|^[|\- :]+$|!\[.*?\]\(.*?\)/gm, '')
    .replace(/\[([^\]]+)\]\([^)\s]+\)/g, '$1')
    .replace(/^\| |\*\*|`|<\/?kbd>|\\(?=\|)/gm, '')
    .replace(/ +\|( |$)/gm, ' · ')
    .replace(/\s+/g, ' ')
    .trim();
}

export function sectionsOf(page: Page): Section[] {
  const { name, markdown } = page;
  const slugger = new GithubSlugger();
  const headings = [...markdown.matchAll(FENCE_OR_HEADING)].filter(([, marks]) => marks);
  return headings.map(({ 0: line, 1: marks, 2: written, index }, at) => {
    const heading = written!.replaceAll('`', '');
    const anchor = slugger.slug(heading);
    const text = plainText(markdown.slice(index + line.length, headings[at + 1]?.index));
    return { page, path: at === 0 ? `/${name}` : `/${name}/${anchor}`, depth: marks!.length, heading, text };
  });
}
