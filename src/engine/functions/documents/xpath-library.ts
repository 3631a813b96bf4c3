import { DOMParser, onErrorStopParsing } from '@xmldom/xmldom';
import grammar from '@xmldom/xmldom/lib/grammar.js';
import xpath from 'xpath';
import { executionError } from '../../types/error.ts';
import { memoized } from '../../types/memoized.ts';

export interface XPathResult {
  stringValue(): string;
  numberValue(): number;
  booleanValue(): boolean;
  nodeset(): { toArray(): { readonly nodeValue: string | null }[] };
}

/** The package documents `parse` but leaves it out of its types. */
interface CompilingXPath {
  parse(path: string): {
    evaluate(options: { node: unknown; allowAnyNamespaceForNoPrefix: boolean }): XPathResult;
  };
}

/** The parser builds the same long pattern anew for every end tag, which takes more time than all else that it does. */
function reuseLastPattern(): void {
  const build = grammar.reg.bind(grammar);
  let last: { readonly parts: readonly unknown[]; readonly pattern: RegExp } | undefined;
  grammar.reg = (...parts) => {
    if (last?.parts.length !== parts.length || last.parts.some((part, at) => part !== parts[at]))
      last = { parts, pattern: build(...parts) };
    return last.pattern;
  };
}

reuseLastPattern();

const compile = memoized((path) => (xpath as unknown as CompilingXPath).parse(path));
const parser = new DOMParser({ onError: onErrorStopParsing, locator: false });

/** Hive's parser knows no namespaces: a path finds `<n:a>` as `a`, whether or not `n` is declared. */
function withoutPrefixes(xml: string): string {
  if (!xml.includes(':')) return xml;
  return xml.replace(/(<!\[CDATA\[.*?(?:\]\]>|$))|(<\/?)[\w.-]+:/gs, '$1$2');
}

/** Gives what `read` makes of the path's value. Bad XML or a bad path fails the statement, as in Hive. */
export function evaluatePath<T>(xml: string, path: string, read: (result: XPathResult) => T): T {
  try {
    const node = parser.parseFromString(withoutPrefixes(xml), 'text/xml');
    return read(compile(path).evaluate({ node, allowAnyNamespaceForNoPrefix: true }));
  } catch (error) {
    throw executionError(`Invalid expression '${path}'`, {
      explanation: `In ${xml.slice(0, 80)}: ${(error as Error).message}`,
    });
  }
}
