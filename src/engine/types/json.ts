/** A number as it was written, since a BIGINT or DECIMAL may not fit a double, and `1.0` is not `1`. */
export class JsonNumber {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** An object is a `Map`, which keeps the order of keys that look like numbers. */
export type Json = null | boolean | string | JsonNumber | Json[] | Map<string, Json>;

const MAX_DEPTH = 500;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const NUMBER_OR_NOT_FINITE = new RegExp(`${NUMBER.source}|NaN|-?Infinity`, 'y');
const WORDS = [true, false, null];
const ESCAPES = new Map(Object.entries({ b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' }));

/** The text between the quotes of a JSON string, as the string itself. */
export function unescapeJson(text: string): string {
  return text.replace(/\\(?:u([\da-fA-F]{4})|(.))/gs, (_, hex: string | undefined, character: string) =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (ESCAPES.get(character) ?? character),
  );
}

/** Each method gives undefined for text that is not JSON; throwing would be slow for a column full of it. */
class JsonReader {
  readonly #text: string;
  readonly #number: RegExp;
  #at = 0;

  constructor(text: string, number: RegExp) {
    this.#text = text;
    this.#number = number;
  }

  value(depth: number): Json | undefined {
    if (depth > MAX_DEPTH) return undefined;
    if (this.#takes('"')) return this.#string();
    if (this.#takes('{')) return this.#object(depth + 1);
    if (this.#takes('[')) return this.#array(depth + 1);
    const start = (this.#number.lastIndex = this.#at);
    if (this.#number.test(this.#text))
      return new JsonNumber(this.#text.slice(start, (this.#at = this.#number.lastIndex)));
    const word = WORDS.find((candidate) => this.#text.startsWith(String(candidate), start));
    this.#at += String(word).length;
    return word;
  }

  #takes(character: string): boolean {
    while (this.#text.charCodeAt(this.#at) <= 32) this.#at++;
    if (this.#text[this.#at] !== character) return false;
    this.#at++;
    return true;
  }

  #string(): string | undefined {
    const [text, start] = [this.#text, this.#at];
    let hasEscapes = false;
    for (let end = start; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code === 0x22) {
        this.#at = end + 1;
        return hasEscapes ? unescapeJson(text.slice(start, end)) : text.slice(start, end);
      }
      if (code === 0x5c) {
        hasEscapes = true;
        end++;
      }
    }
    return undefined;
  }

  #array(depth: number): Json | undefined {
    const items: Json[] = [];
    while (!this.#takes(']')) {
      const item = items.length === 0 || this.#takes(',') ? this.value(depth) : undefined;
      if (item === undefined) return undefined;
      items.push(item);
    }
    return items;
  }

  #object(depth: number): Json | undefined {
    const members = new Map<string, Json>();
    while (!this.#takes('}')) {
      const key = (members.size === 0 || this.#takes(',')) && this.#takes('"') ? this.#string() : undefined;
      const value = key !== undefined && this.#takes(':') ? this.value(depth) : undefined;
      if (value === undefined) return undefined;
      members.set(key!, value);
    }
    return members;
  }
}

/** Reads the first value of a text and, as Hive's parser does, ignores what follows. Undefined if it is not JSON. */
export function parseJson(text: string): Json | undefined {
  return new JsonReader(text, NUMBER).value(0);
}

/** The same, with NaN and Infinity as numbers, as Python writes them. */
export function parsePythonJson(text: string): Json | undefined {
  return new JsonReader(text, NUMBER_OR_NOT_FINITE).value(0);
}
