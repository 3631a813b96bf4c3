import { DOMParser, onErrorStopParsing } from '@xmldom/xmldom';
import grammar from '@xmldom/xmldom/lib/grammar.js';
import xpath from 'xpath';
import { executionError } from '../../types/error.ts';
import { memoized } from '../../types/memoized.ts';
import { childPathFinder } from './child-paths.ts';
import { parsePlainXml } from './plain-xml.ts';

export interface XPathResult {
  stringValue(): string;
  numberValue(): number;
  booleanValue(): boolean;
  nodeset(): { toArray(): { readonly nodeValue: string | null }[] };
}

/** The package documents these but leaves them out of its types. */
interface CompilingXPath {
  readonly XNodeSet: new () => XPathResult & { addArray(nodes: readonly unknown[]): void };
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

const library = xpath as unknown as CompilingXPath;
const compile = memoized((path) => library.parse(path));
const finderFor = memoized(childPathFinder);
const needsWholeDom = memoized((path) => /(?:id|lang)\s*\(|namespace/.test(path));
/** A query often takes several parts of one document. */
const plainDocumentOf = memoized(parsePlainXml, 1);
const parser = new DOMParser({ onError: onErrorStopParsing, locator: false });

/** Hive's parser knows no namespaces: a path finds `<n:a>` as `a`, whether or not `n` is declared. */
function withoutPrefixes(xml: string): string {
  if (!xml.includes(':')) return xml;
  return xml.replace(/(<!\[CDATA\[.*?(?:\]\]>|$))|(<\/?)[\w.-]+:/gs, '$1$2');
}

function evaluateOn(node: unknown, path: string): XPathResult {
  return compile(path).evaluate({ node, allowAnyNamespaceForNoPrefix: true });
}

export function evaluateGenerally(xml: string, path: string): XPathResult {
  return evaluateOn(parser.parseFromString(xml, 'text/xml'), path);
}

/** Undefined if the text or the path needs the general parser. */
export function evaluateQuickly(xml: string, path: string): XPathResult | undefined {
  const document = needsWholeDom(path) ? undefined : plainDocumentOf(xml);
  if (!document) return undefined;
  const find = finderFor(path);
  if (!find) return evaluateOn(document, path);
  const found = new library.XNodeSet();
  found.addArray(find(document));
  return found;
}

/** Gives what `read` makes of the path's value. Bad XML or a bad path fails the statement, as in Hive. */
export function evaluatePath<T>(xml: string, path: string, read: (result: XPathResult) => T): T {
  try {
    const text = withoutPrefixes(xml);
    return read(evaluateQuickly(text, path) ?? evaluateGenerally(text, path));
  } catch (error) {
    throw executionError(`Invalid expression '${path}'`, {
      explanation: `In ${xml.slice(0, 80)}: ${(error as Error).message}`,
    });
  }
}
