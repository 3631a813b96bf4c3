/** One line of a file, cut into fields. */
export type Fields = readonly (string | null)[];

/** What people and programs write where they have no value. */
export const MISSING_VALUE =
  /^\s*(\\N|null|nil|none|nan|#?n\/?a|unknown|missing|[-?.]|--|#[a-z/0]+[!?])\s*$/i;

export type FieldKind = 'missing' | 'number' | 'date' | 'truth' | 'text';

const MONTH = String.raw`\b(?:jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)(?:uary|ruary|ch|il|ust|ober|ember)?\b`;
const DATE = new RegExp(String.raw`^\d{1,4}([-/.])\d\d?\1\d|^\d{4}-[01]\d$|^\d{4}年|${MONTH}`, 'i');
/** The letters that a number or a time may have, as in `1e5`, `R$ 2`, `3rd May 2024` or `2024-01-31T09:00Z`. */
const LETTERS_OF_VALUES = new RegExp(
  String.raw`${MONTH}|(?<=\d)(?:[ET](?=[-+\d])|Z$|st|nd|rd|th|\s?[ap]m\b|[年月日])|\b(?:UTC|GMT)|^(?:US|[RAC])\$|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,`,
  'gi',
);

/** Digits and punctuation, as in a code, a time of day or an amount, count as a number. */
export function kindOf(field: string | null | undefined): FieldKind {
  const text = field?.trim() ?? '';
  if (text === '' || MISSING_VALUE.test(text)) return 'missing';
  if (/^(true|false)$/i.test(text)) return 'truth';
  if (/^[-+]?inf(inity)?$/i.test(text)) return 'number';
  if (!/\p{Nd}/u.test(text) || /\p{L}/u.test(text.replace(LETTERS_OF_VALUES, ''))) return 'text';
  return DATE.test(text) ? 'date' : 'number';
}

export function isText(field: string | null | undefined): boolean {
  return kindOf(field) === 'text';
}

/** A number, a date or a truth value. */
export function isValue(field: string | null | undefined): boolean {
  return !['missing', 'text'].includes(kindOf(field));
}

/** A word, or a short name such as `q1`. A code such as `SW1A 1AA`, or a quantity such as `12 kg`, is neither. */
export function isName(field: string | null | undefined): boolean {
  return isText(field) && /^\D+$|^(?!\W*\d).*\p{L}{3}|^\W*\p{L}+[_ ]?\d\d?\W*$/u.test(field!.trim());
}
