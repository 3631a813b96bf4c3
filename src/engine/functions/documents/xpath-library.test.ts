import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parsePlainXml } from './plain-xml.ts';
import { evaluateGenerally, evaluateQuickly, type XPathResult } from './xpath-library.ts';

const oneOf = fc.constantFrom;
const joined = (piece: fc.Arbitrary<string>, maxLength: number) =>
  fc.array(piece, { maxLength, size: 'max' }).map((pieces) => pieces.join(''));

const names = oneOf('a', 'a', 'b', 'b', 'c-1', 'text');
const texts = joined(oneOf('1', '2.5', ' ', '\n', 'x', 'é', '>', '/', '&lt;', '&amp;', '&amp;lt;'), 2);
const attributes = fc
  .shuffledSubarray([' x="1"', " y='2'", '\nz=""', ' a="&quot;/>"'], { maxLength: 3 })
  .map((list) => list.join(''));

function elements(depth: number): fc.Arbitrary<string> {
  const content =
    depth === 0 ? texts : joined(fc.oneof(texts, { arbitrary: elements(depth - 1), weight: 2 }), 4);
  return fc
    .tuple(names, attributes, content, oneOf('', ' '))
    .map(([name, list, inside, space]) =>
      inside === ' ' ? `<${name}${list}${space}/>` : `<${name}${list}${space}>${inside}</${name}>`,
    );
}

const DAMAGE = [
  '',
  '<',
  '>',
  '/',
  '"',
  '=',
  ' ',
  '\t',
  '\r',
  '&',
  '&#65;',
  ']]>',
  '<!--c-->',
  ':',
  '\0',
  '<b/>',
];
const damaged = fc
  .tuple(elements(1), fc.nat(), fc.nat(2), oneOf(...DAMAGE, ' x="3"', ' xmlns="n"', '\u0085', '\u2028'))
  .map(([xml, place, lost, added]) => {
    const at = place % (xml.length + 1);
    return xml.slice(0, at) + added + xml.slice(at + lost);
  });

const AXES = ['ancestor', 'descendant', 'following', 'following-sibling', 'preceding', 'preceding-sibling'];
const childSteps = fc.oneof(names, names, oneOf('@x', '@a', '@x[1]', 'text()', 'text()[2]', 'a[1]', 'b[2]'));
const otherSteps = oneOf('*', '@*', '.', '..', 'node()', '/b', '*[last()]', '*[@x=1]', 'comment()');
const anySteps = fc.oneof(
  childSteps,
  otherSteps,
  otherSteps,
  oneOf(...AXES.map((axis) => `${axis}::node()`)),
);
const pathsOf = (step: fc.Arbitrary<string>, ...starts: string[]) =>
  fc
    .tuple(oneOf(...starts), fc.array(step, { minLength: 1, maxLength: 3 }))
    .map(([start, steps]) => start + steps.join('/'));
const anyPaths = pathsOf(anySteps, '', '//', '//*/', '//@*/');
const FUNCTIONS = ['count', 'sum', 'name', 'local-name', 'string-length', 'namespace-uri', 'id', 'lang'];
const paths = fc.oneof(
  pathsOf(childSteps, '', '/', 'a/'),
  anyPaths,
  fc.tuple(anyPaths, anyPaths).map((both) => both.join(' | ')),
  fc.tuple(oneOf(...FUNCTIONS), anyPaths).map(([name, path]) => `${name}(${path})`),
);

function attempt<T>(work: () => T): T | 'fails' {
  try {
    return work();
  } catch {
    return 'fails';
  }
}

function readings(result: XPathResult | undefined) {
  if (!result) return undefined;
  const nodes = attempt(() => Array.from(result.nodeset().toArray(), (node) => node.nodeValue));
  return [result.stringValue(), result.numberValue(), result.booleanValue(), nodes];
}

it('gives the answers of the general parser and evaluator, or leaves the text to them', () => {
  fc.assert(
    fc.property(fc.oneof(elements(2), damaged), paths, (xml, path) => {
      const general = attempt(() => readings(evaluateGenerally(xml, path)));
      expect(attempt(() => readings(evaluateQuickly(xml, path))) ?? general).toEqual(general);
    }),
    { seed: 1, numRuns: 5000 },
  );
});

it('takes elements, attributes and predefined entities for plain', () => {
  expect(parsePlainXml(`<a x='1'>\n<b y="&amp;"/>é &lt; 2</a>`)?.firstChild?.lastChild?.nodeValue).toBe(
    'é < 2',
  );
});
