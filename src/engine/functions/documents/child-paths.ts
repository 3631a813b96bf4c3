// The most common XPath expressions only go down by name, as `/shop/item[2]/@price` and `shop/item/text()` do.
import type { PlainNode } from './plain-xml.ts';

const STEP = /^(?:(@?)([A-Za-z_][\w.-]*)|text\(\))(?:\[([1-9]\d*)\])?$/;
/** The XPath package may take these for operators. */
const OPERATORS = new Set(['and', 'or', 'div', 'mod']);

interface Step {
  readonly isAttribute: boolean;
  readonly nodeName: string;
  /** Among the matches within one parent, from 1. */
  readonly position?: number;
}

function stepOf(text: string): Step | undefined {
  const [whole, atSign, nodeName = '#text', position] = STEP.exec(text) ?? [];
  if (!whole || OPERATORS.has(nodeName)) return undefined;
  return { isAttribute: atSign === '@', nodeName, position: position ? Number(position) : undefined };
}

function collect(parent: PlainNode, steps: readonly Step[], depth: number, found: PlainNode[]): void {
  const step = steps[depth];
  if (!step) return void found.push(parent);
  const { isAttribute, nodeName, position } = step;
  const first = isAttribute
    ? parent.attributes.find((each) => each.nodeName === nodeName)
    : parent.firstChild;
  for (let node = first, matches = 0; node; node = node.nextSibling) {
    if (node.nodeName === nodeName && ++matches === (position ?? matches))
      collect(node, steps, depth + 1, found);
  }
}

/** Gives a way to find the nodes of such a path in a document; undefined for any other path. */
export function childPathFinder(path: string): ((document: PlainNode) => PlainNode[]) | undefined {
  const steps = path.replace(/^\//, '').split('/').map(stepOf);
  if (!steps.every((step) => step !== undefined)) return undefined;
  return (document) => {
    const found: PlainNode[] = [];
    collect(document, steps, 0, found);
    return found;
  };
}
