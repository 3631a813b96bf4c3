import { Random } from '../../../samples/random.ts';

const TOKEN = /(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|\w+(?:\.\d+)?|.)\s*/gs;

const NUMBERS =
  '0 -1 1 2 38 39 255 65536 2147483647 -2147483648 9223372036854775807 1e308 1e-320 0.5 1.5BD 1Y null'.split(
    ' ',
  );

const TEXTS =
  String.raw`'';' ';'__proto__';'constructor';'<script>';'\'';'\\';'$1';'%';'\u0000';'\uD800';'😀';'/';'..';
  '*';'(';'[';'-1';'NaN';'1e999';'a,b';'0000-00-00';'9999-12-31 23:59:59.999999999';'{"__proto__":1}';null`.split(
    /;\s*/,
  );

const VALUES =
  `array(); array(null); map(); map('a', 1); struct(1, null); true; binary('a'); rand(); date '2020-02-29';
  current_timestamp; interval '1' day; count(*); (select 1); rank() over (); cast('NaN' as double); cast(null as int);
  *; constructor; \`__proto__\`; \`a\`\`b\`; \`<script>\``.split(/;\s*/);

const BYTES = [0, 1, 2, 3, 9, 10, 13, 0x22, 0x2c, 0x2d, 0x2e, 0x39, 0x5b, 0x5c, 0x7b, 0xc3, 0xff];

/** Makes small seeded changes. Most put like for like, so that the result gets past the parser. */
export class Mutator {
  readonly #random: Random;

  constructor(seed: number) {
    this.#random = new Random(seed);
  }

  /** Words are borrowed from `neighbours`, which know the same tables. */
  statement(text: string, neighbours: readonly string[]): string {
    const tokens = tokensOf(text);
    const borrowed = tokensOf(this.#random.pick(neighbours));
    do {
      const [at, from] = [this.#below(tokens.length), this.#below(borrowed.length)];
      const run = 1 + this.#below(5);
      const kind = this.#below(10);
      if (kind === 0) tokens.splice(at, run);
      else if (kind === 1) tokens.splice(at, 0, ...tokens.slice(at, at + run));
      else if (kind === 2) tokens.splice(at, this.#below(run), ...borrowed.slice(from, from + run));
      else this.#replaceOperand(tokens, borrowed);
    } while (this.#below(4) === 0);
    return tokens.join('');
  }

  bytes(original: Uint8Array): Uint8Array {
    const copy = Uint8Array.from(original);
    do copy[this.#below(copy.length)] = this.#random.pick(BYTES);
    while (this.#below(3) > 0);
    return copy;
  }

  #replaceOperand(tokens: string[], borrowed: readonly string[]): void {
    const isName = (token: string) => /^[a-z`]/i.test(token) && !isReserved(token);
    const places = [...tokens.keys()].filter(
      (at) => at > 0 && (/^['"\d]/.test(tokens[at]) || isName(tokens[at])),
    );
    const at = this.#random.pick(places) ?? 0;
    const alike = /^\d/.test(tokens[at])
      ? NUMBERS
      : /^['"]/.test(tokens[at])
        ? TEXTS
        : borrowed.filter(isName);
    tokens[at] = `${this.#random.pick(this.#random.pick([alike, alike, alike, NUMBERS, VALUES])) ?? ''} `;
  }

  #below(count: number): number {
    return this.#random.between(0, count - 1);
  }
}

function isReserved(word: string): boolean {
  return /^(select|from|where|group|order|by|as|on|join|table|into|and|or|over|partition)\s*$/i.test(word);
}

/** Each with the space that follows it. */
function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? [];
}
