// A fast parser for XML that has only elements, attributes, text and the five predefined entities.
// `xpath-library.test.ts` compares it with the general parser, which takes every other text and reports the errors.

const NODE_TYPES = { element: 1, attribute: 2, text: 3, document: 9 };
const [PRECEDING, FOLLOWING] = [2, 4];
const SLASH = 0x2f;

const ENTITIES: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
/** Characters that a parser changes or may refuse, the end of CDATA, namespaces, and other entities. */
const UNUSUAL = /[^\t\n -~\u00a0-\u2027\u202a-\ud7ff]|\]\]>|xmlns|&(?!(?:lt|gt|amp|quot|apos);)/;
const NAME = /[A-Za-z_][\w.-]*/y;
const ATTRIBUTE = /[ \t\n]+([A-Za-z_][\w.-]*)=(?:"([^"<\t\n]*)"|'([^'<\t\n]*)')/y;
const TAG_END = /[ \t\n]*\/?>/y;

class Attributes extends Array<PlainNode> {
  item(index: number): PlainNode | undefined {
    return this[index];
  }
}

const NO_ATTRIBUTES = new Attributes();

/** As much of a DOM node as the XPath package reads, unless a path asks for ids, languages or namespaces. */
export class PlainNode {
  readonly nodeType: number;
  readonly nodeName: string;
  readonly nodeValue: string | null;
  /** Where it starts in the text, which gives the document's order. */
  readonly offset: number;
  ownerDocument: PlainNode | null = null;
  ownerElement: PlainNode | null = null;
  parentNode: PlainNode | null = null;
  firstChild: PlainNode | null = null;
  lastChild: PlainNode | null = null;
  previousSibling: PlainNode | null = null;
  nextSibling: PlainNode | null = null;
  attributes = NO_ATTRIBUTES;

  constructor(nodeType: number, nodeName: string, offset: number, nodeValue: string | null = null) {
    this.nodeType = nodeType;
    this.nodeName = nodeName;
    this.offset = offset;
    this.nodeValue = nodeValue;
  }

  get name(): string {
    return this.nodeName;
  }

  compareDocumentPosition(other: PlainNode): number {
    return other.offset > this.offset ? FOLLOWING : PRECEDING;
  }

  append(child: PlainNode): PlainNode {
    child.ownerDocument = this.ownerDocument ?? this;
    child.parentNode = this;
    child.previousSibling = this.lastChild;
    if (this.lastChild) this.lastChild.nextSibling = child;
    else this.firstChild = child;
    return (this.lastChild = child);
  }
}

function withoutEntities(text: string): string {
  return text.includes('&') ? text.replace(/&(\w+);/g, (_, name: string) => ENTITIES[name]!) : text;
}

/** Reads a start tag from the end of its name on. Gives where it ends, or -1 if it is not plain. */
function readAttributes(xml: string, start: number, element: PlainNode): number {
  if (xml[start] === '>') return start + 1;
  element.attributes = new Attributes();
  let at = (ATTRIBUTE.lastIndex = start);
  for (let match = ATTRIBUTE.exec(xml); match; at = ATTRIBUTE.lastIndex, match = ATTRIBUTE.exec(xml)) {
    const name = match[1]!;
    if (element.attributes.some(({ nodeName }) => nodeName === name)) return -1;
    const attribute = new PlainNode(NODE_TYPES.attribute, name, at, withoutEntities(match[2] ?? match[3]!));
    attribute.ownerDocument = element.ownerDocument;
    attribute.ownerElement = element;
    element.attributes.push(attribute);
  }
  TAG_END.lastIndex = at;
  return TAG_END.test(xml) ? TAG_END.lastIndex : -1;
}

/** Undefined unless the text is one well-formed element of plain XML. */
export function parsePlainXml(xml: string): PlainNode | undefined {
  if (UNUSUAL.test(xml) || xml[0] !== '<') return undefined;
  const document = new PlainNode(NODE_TYPES.document, '#document', -1);
  let [open, at] = [document, 0];
  do {
    const tag = xml.indexOf('<', at);
    if (tag < 0) return undefined;
    if (tag > at)
      open.append(new PlainNode(NODE_TYPES.text, '#text', at, withoutEntities(xml.slice(at, tag))));
    if (xml.charCodeAt(tag + 1) === SLASH) {
      at = tag + open.nodeName.length + 3;
      if (open === document || xml[at - 1] !== '>' || !xml.startsWith(open.nodeName, tag + 2))
        return undefined;
      open = open.parentNode!;
    } else {
      NAME.lastIndex = tag + 1;
      if (!NAME.test(xml)) return undefined;
      const element = open.append(new PlainNode(NODE_TYPES.element, xml.slice(tag + 1, NAME.lastIndex), tag));
      at = readAttributes(xml, NAME.lastIndex, element);
      if (at < 0) return undefined;
      if (xml.charCodeAt(at - 2) !== SLASH) open = element;
    }
  } while (open !== document);
  return at === xml.length ? document : undefined;
}
