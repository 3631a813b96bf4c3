import MiniSearch, { type SearchOptions } from 'minisearch';
import { PAGES } from './pages.ts';
import { type Section, sectionsOf } from './sections.ts';

export interface Hit extends Section {
  /** A stretch of the text. The odd pieces are the words that were found. */
  readonly excerpt: readonly string[];
}

const EXCERPT_LENGTH = 190;
const CHARACTERS_BEFORE = 50;

/** People type questions, whose small words are in every section. */
const SMALL_WORDS = new Set('a an the to of i my how do does can what why is are it'.split(' '));

/** These are about Skep's making, so a user's question seldom means them. */
const BACKGROUND = new Set(['architecture', 'performance']);

const SECTIONS = PAGES.flatMap(sectionsOf);

const index = new MiniSearch<{ id: number; heading: string; text: string }>({
  fields: ['heading', 'text'],
  // A plural finds its singular, and the reverse.
  processTerm: (term) =>
    SMALL_WORDS.has(term.toLowerCase()) ? null : term.toLowerCase().replace(/(?<=\w\w[^s])s$/, ''),
  searchOptions: {
    prefix: true,
    boost: { heading: 4 },
    boostDocument: (id: number) => (BACKGROUND.has(SECTIONS[id]!.page.name) ? 0.4 : 1),
  },
});
index.addAll(SECTIONS.map(({ heading, text }, id) => ({ id, heading, text })));

function excerptOf(text: string, terms: readonly string[]): string[] {
  const words = new RegExp(
    `(?<![a-z\\d])((?:${terms.map((term) => term.replace(/\W/g, '\\$&')).join('|')})s?)`,
    'i',
  );
  const start = text.lastIndexOf(' ', text.search(words) - CHARACTERS_BEFORE) + 1;
  const end = text.indexOf(' ', start + EXCERPT_LENGTH);
  return `${start > 0 ? '… ' : ''}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`.split(
    words,
  );
}

/** Each is tried if those before it find nothing: all of the words, all with slips of typing, and then any. */
const READINGS: readonly SearchOptions[] = [
  { combineWith: 'AND' },
  { combineWith: 'AND', fuzzy: (term) => term.length > 4 && (term.length > 5 ? 2 : 1) },
  { combineWith: 'OR' },
];

/** The best sections first. */
export function searchManual(query: string, most: number): Hit[] {
  for (const reading of READINGS) {
    const found = index.search(query, reading).slice(0, most);
    if (found.length > 0)
      return found.map(({ id, terms }) => ({
        ...SECTIONS[id]!,
        excerpt: excerptOf(SECTIONS[id]!.text, terms),
      }));
  }
  return [];
}
