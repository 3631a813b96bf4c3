import { type Json, JsonNumber, unescapeJson } from '../../types/json.ts';

const MAX_DEPTH = 500;
const NUMBER = /^-?\d+(\.\d+)?([eE][+-]?\d+)?$/;
/** Text without quotes runs up to one of these characters. */
const BARE_TEXT = /[^\0-\x1f,:\]}/\\"[{;=#]*/y;
const WORDS = new Map([true, false, null].map((word) => [String(word), word]));

/** Why a line is no JSON, in the words of the SerDe's own parser. */
export class MalformedJson extends Error {}

/** The SerDe's parser also takes keys and text in single quotes or none, `=` for `:`, `;` for `,`, and a last comma. */
class LenientParser {
  readonly #text: string;
  readonly #lowersKeys: boolean;
  #at = 0;

  constructor(text: string, lowersKeys: boolean) {
    this.#text = text;
    this.#lowersKeys = lowersKeys;
  }

  value(depth: number): Json {
    if (depth > MAX_DEPTH) this.#fail(`Nested more than ${MAX_DEPTH} deep`);
    if (this.#takes('{')) return this.#object(depth + 1);
    if (this.#takes('[')) return this.#array(depth + 1);
    const quoted = this.#quotedText();
    if (quoted !== undefined) return quoted;
    const text = this.#bareText();
    if (NUMBER.test(text)) return new JsonNumber(text);
    const word = WORDS.get(text.toLowerCase());
    return word === undefined ? text : word;
  }

  #fail(problem: string): never {
    throw new MalformedJson(`${problem} at ${this.#at + 1}`);
  }

  #peek(): string | undefined {
    while (this.#text.charCodeAt(this.#at) <= 32) this.#at++;
    return this.#text[this.#at];
  }

  #takes(character: string): boolean {
    if (this.#peek() !== character) return false;
    this.#at++;
    return true;
  }

  #quotedText(): string | undefined {
    const quote = this.#peek();
    if (quote !== '"' && quote !== "'") return undefined;
    const [text, start] = [this.#text, this.#at + 1];
    let hasEscapes = false;
    for (this.#at = start; text[this.#at] !== quote; this.#at++) {
      if (this.#at >= text.length) this.#fail('Unterminated string');
      if (text[this.#at] !== '\\') continue;
      hasEscapes = true;
      this.#at++;
    }
    const content = text.slice(start, this.#at++);
    return hasEscapes ? unescapeJson(content) : content;
  }

  #bareText(): string {
    BARE_TEXT.lastIndex = this.#at;
    const text = BARE_TEXT.exec(this.#text)![0];
    if (text === '') this.#fail('Missing value');
    this.#at += text.length;
    return text.trimEnd();
  }

  /** Steps over what follows an item, and says whether that ends the object or array. */
  #ends(closer: string): boolean {
    if (this.#takes(',') || this.#takes(';')) return this.#takes(closer);
    return this.#takes(closer) || this.#fail(`Expected a ',' or '${closer}'`);
  }

  #array(depth: number): Json[] {
    const items: Json[] = [];
    for (let done = this.#takes(']'); !done; done = this.#ends(']'))
      items.push(this.#peek() === ',' ? null : this.value(depth));
    return items;
  }

  #object(depth: number): Map<string, Json> {
    const members = new Map<string, Json>();
    for (let done = this.#takes('}'); !done; done = this.#ends('}')) {
      const written = this.#quotedText() ?? this.#bareText();
      const key = this.#lowersKeys ? written.toLowerCase() : written;
      if (this.#takes('=')) this.#takes('>');
      else if (!this.#takes(':')) this.#fail("Expected a ':' after a key");
      if (members.has(key)) throw new MalformedJson(`Duplicate key "${key}"`);
      members.set(key, this.value(depth));
    }
    return members;
  }
}

/** A row is an object, or an array of the columns in their order. What follows it on the line is ignored. */
export function parseOpenxRow(line: string, lowersKeys: boolean): Json[] | Map<string, Json> {
  if (!/^\s*[[{]/.test(line)) throw new MalformedJson("A JSONObject text must begin with '{' at 1");
  return new LenientParser(line, lowersKeys).value(0) as Json[] | Map<string, Json>;
}
