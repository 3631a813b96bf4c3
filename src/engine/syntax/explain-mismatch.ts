import { EOF, type IToken, type TokenType, tokenLabel, tokenMatcher } from 'chevrotain';
import type { Fix, Span } from '../types/error.ts';
import { nearestName } from '../types/nearest-name.ts';
import { foreignHabit } from './foreign-habits.ts';
import { KEYWORDS, RESERVED_WORDS } from './keywords.ts';
import { Identifier, NumberLiteral, PlainName, spanOf, Stray } from './lexer.ts';

/** Where the parser stopped. `at` is past the last token if the statement ended too soon. */
interface Stop {
  readonly text: string;
  readonly tokens: readonly IToken[];
  readonly at: number;
  readonly expected: readonly TokenType[];
  readonly rule?: string;
}

interface Diagnosis {
  readonly explanation: string;
  /** The real culprit, if it is not the token that the parser stopped at. */
  readonly span?: Span;
  readonly fix?: Fix;
}

const QUERY_CLAUSES =
  'SELECT FROM JOIN WHERE GROUP HAVING WINDOW ORDER CLUSTER DISTRIBUTE SORT LIMIT UNION'.split(' ');
const TABLE_CLAUSES = 'COMMENT PARTITIONED CLUSTERED SKEWED ROW STORED LOCATION TBLPROPERTIES'.split(' ');
const DELIMITER_CLAUSES = 'FIELDS ESCAPED COLLECTION MAP LINES'.split(' ');
const STATEMENT_STARTS = 'SELECT CREATE DROP ALTER INSERT LOAD SHOW DESCRIBE USE'.split(' ');

const CONTINUATIONS = new Set([
  ...QUERY_CLAUSES.slice(2),
  ...TABLE_CLAUSES.slice(1),
  ...DELIMITER_CLAUSES,
  ...'AND OR ON LEFT RIGHT INNER LATERAL'.split(' '),
]);

const FOREIGN_TYPES = new Map([
  ...['TEXT', 'VARCHAR2', 'NVARCHAR', 'CLOB'].map((foreign) => [foreign, 'STRING'] as const),
  ['NUMBER', 'DECIMAL(18,2)'],
  ['DATETIME', 'TIMESTAMP'],
  ['LONG', 'BIGINT'],
  ['BOOL', 'BOOLEAN'],
  ['BLOB', 'BINARY'],
]);

function wordOf(token: IToken | undefined): string {
  return token?.image.toUpperCase() ?? '';
}

function replacing(token: IToken, text: string, explanation: string): Diagnosis {
  const span = spanOf(token);
  return {
    explanation,
    span,
    fix: { kind: 'edit', label: text ? `Write ${text}` : 'Remove it', span, text },
  };
}

/** An unclosed quote turns the rest inside out, so the parser may stop well before it. */
function strayCharacter({ tokens, at }: Stop): Diagnosis | undefined {
  const unclosed = tokens.find(
    (token) => tokenMatcher(token, Stray) && /^(['"`‘’“”]|\/\*)/.test(token.image),
  );
  if (unclosed)
    return {
      explanation: `A ${unclosed.image.slice(0, 2)} is opened and never closed.`,
      span: spanOf(unclosed),
    };
  const token = tokens[at];
  if (!token || !tokenMatcher(token, Stray)) return undefined;
  if (token.image.startsWith('${')) {
    const variable = token.image.slice(2, -1);
    const key = variable.includes(':') ? variable : `hivevar:${variable}`;
    const other =
      key === variable ? '' : ` After a plain SET ${variable}=..., write \${hiveconf:${variable}}.`;
    return { explanation: `The variable has no value. Give it one first: SET ${key}=...;${other}` };
  }
  return {
    explanation: `${token.image} has no meaning in HiveQL. A name with such a character goes in backticks.`,
  };
}

/** Punctuation of East Asian keyboards and word processors that normalising does not bring to ASCII. */
const LOOKALIKES = new Map([
  ['、', ','],
  ['。', '.'],
  ['【', '['],
  ['】', ']'],
  ['−', '-'],
  ['–', '-'],
  ['≠', '<>'],
  ['≤', '<='],
  ['≥', '>='],
  ['×', '*'],
]);

function asciiFor(token: IToken): string | undefined {
  if (!tokenMatcher(token, Stray) || token.image < '\x80') return undefined;
  const plain = LOOKALIKES.get(token.image) ?? token.image.normalize('NFKC');
  return /^[!-~]+$/.test(plain) ? plain : undefined;
}

/** The fix replaces all such characters at once, since a statement that has one has many. */
function lookalikeCharacter({ tokens, at, text }: Stop): Diagnosis | undefined {
  const token = tokens[at];
  const meant = token && asciiFor(token);
  if (!meant) return undefined;
  const strays = tokens.filter(asciiFor);
  const span = { start: strays[0]!.startOffset, end: spanOf(strays.at(-1)!).end };
  const pieces = strays.map(
    (stray, i) => asciiFor(stray) + text.slice(spanOf(stray).end, strays[i + 1]?.startOffset ?? span.end),
  );
  const origin = /[\u3000-\u303f\uff00-\uffef]/.test(token.image)
    ? 'is a full-width character, as a Chinese or Japanese keyboard types it'
    : 'is a typographic sign';
  return {
    explanation: `${token.image} ${origin}. HiveQL wants the plain ${meant}`,
    fix: { kind: 'edit', label: 'Use plain characters', span, text: pieces.join('') },
  };
}

const RUN_TOGETHER =
  /^(?:(limit)(\d+)|(group|order|sort|partition|partitioned|cluster|clustered|distribute|terminated)(by)|(left|right|inner|full|cross)(join))$/i;

/** `limit1` or `groupby`. Such a word may pass for an alias, so the one before the stop is a suspect too. */
function missingSpace({ tokens, at }: Stop): Diagnosis | undefined {
  for (const token of [tokens[at], tokens[at - 1]]) {
    const words = token && RUN_TOGETHER.exec(token.image)?.slice(1).filter(Boolean).join(' ').toUpperCase();
    if (words) return replacing(token, words, `A space is missing: write ${words}.`);
  }
  return undefined;
}

/** What is left of a query whose start was not selected, or that a semicolon cut in two. */
function halfStatement({ tokens, at }: Stop): Diagnosis | undefined {
  const first = wordOf(tokens[0]);
  const isTail =
    first === 'FROM'
      ? !tokens.some((token) => /^(SELECT|INSERT|MAP|REDUCE)$/.test(wordOf(token)))
      : at === 0 && CONTINUATIONS.has(first);
  if (!isTail) return undefined;
  return {
    explanation: `This is only the end of a statement, from ${first} on. Is just a part of it selected, or does a semicolon stand before ${first}?`,
    span: spanOf(tokens[0]!),
  };
}

function danglingComma({ tokens, at }: Stop): Diagnosis | undefined {
  const next = wordOf(tokens[at]);
  if (wordOf(tokens[at - 1]) !== ',' || !['', ')', ',', ';', 'FROM', 'WHERE'].includes(next))
    return undefined;
  return replacing(tokens[at - 1]!, '', 'Nothing follows this comma.');
}

function foreignType({ tokens, at, rule }: Stop): Diagnosis | undefined {
  if (wordOf(tokens[at - 1]).endsWith('CHAR') && rule === 'column type') {
    return replacing(
      tokens[at - 1]!,
      'STRING',
      `${wordOf(tokens[at - 1])} needs a length in parentheses. STRING needs none.`,
    );
  }
  if (rule !== 'column type') return undefined;
  const type = FOREIGN_TYPES.get(wordOf(tokens[at]));
  return type
    ? replacing(tokens[at]!, type, `Hive has no type ${wordOf(tokens[at])}; it has ${type}.`)
    : undefined;
}

function unnamedLateralView({ tokens, at, rule }: Stop): Diagnosis | undefined {
  if (rule !== 'lateral view' || wordOf(tokens[at]) !== 'AS') return undefined;
  return replacing(tokens[at]!, 'v AS', 'A LATERAL VIEW needs a name of its own before AS.');
}

function otherDialect({ tokens, at }: Stop): Diagnosis | undefined {
  const explanation = foreignHabit(
    tokens.map(({ image }) => image),
    at,
  );
  return explanation ? { explanation } : undefined;
}

/** A misspelt clause often passes for an alias, so the word before the stop is a suspect too. */
function misspelling({ tokens, at, expected }: Stop): Diagnosis | undefined {
  const mayEnd = expected.some((type) => type === EOF || type.name === ')');
  const clauses = mayEnd ? [...QUERY_CLAUSES, ...TABLE_CLAUSES, ...DELIMITER_CLAUSES] : [];
  const wanted = expected.map(({ name }) => name).filter((name) => KEYWORDS.has(name));
  for (const [token, candidates] of [
    [tokens[at - 1], clauses],
    [tokens[at], [...wanted, ...clauses]],
  ] as const) {
    if (token?.tokenType !== PlainName || token.image.length < 4) continue;
    const meant = nearestName(
      token.image.toLowerCase(),
      candidates.map((word) => word.toLowerCase()),
    )?.toUpperCase();
    if (meant) return replacing(token, meant, `Did you mean ${meant} instead of ${token.image}?`);
  }
  return undefined;
}

function misplacedClause({ tokens, at, expected }: Stop): Diagnosis | undefined {
  if (!expected.includes(EOF) || expected.length > 1) return undefined;
  const word = wordOf(tokens[at]);
  if (word === ')') return { explanation: 'This parenthesis closes nothing.' };
  if (wordOf(tokens[at - 1]) === ';')
    return { explanation: 'This is a second statement; run one at a time.' };
  if (STATEMENT_STARTS.includes(word))
    return { explanation: 'If a new statement starts here, end the one before it with a semicolon.' };
  if (word === 'UNION')
    return { explanation: 'ORDER BY and LIMIT come after the last query of a UNION, or inside parentheses.' };
  if (word === 'FROM' && wordOf(tokens[0]) === 'UPDATE')
    return { explanation: 'To take values from another table, use MERGE.' };
  if (QUERY_CLAUSES.includes(word)) {
    return {
      explanation:
        'The clauses of a query come once each, in this order: SELECT, FROM, JOIN, WHERE, GROUP BY, HAVING, ORDER BY, LIMIT.',
    };
  }
  if (DELIMITER_CLAUSES.includes(word)) {
    return {
      explanation:
        'After ROW FORMAT DELIMITED come, in this order: FIELDS, ESCAPED BY, COLLECTION ITEMS, MAP KEYS, LINES, NULL DEFINED AS.',
    };
  }
  if (!TABLE_CLAUSES.includes(word)) return undefined;
  return {
    explanation:
      'The clauses of a table come in this order: COMMENT, PARTITIONED BY, CLUSTERED BY, ROW FORMAT, STORED AS, LOCATION, TBLPROPERTIES.',
  };
}

function reservedName({ tokens, at, expected }: Stop): Diagnosis | undefined {
  const token = tokens[at];
  if (!token || !RESERVED_WORDS.has(wordOf(token)) || !expected.includes(Identifier)) return undefined;
  if (expected.includes(NumberLiteral)) return undefined;
  return replacing(
    token,
    `\`${token.image}\``,
    `${wordOf(token)} is a reserved word. As a name it needs backticks.`,
  );
}

function describeExpected({ expected, rule }: Stop): string {
  if (expected.includes(NumberLiteral) && expected.includes(Identifier))
    return 'a column, a value or an expression';
  if (rule === 'statement') return 'a statement, such as SELECT, CREATE or LOAD';
  if (rule === 'column type' && expected.length > 5) return 'a type, such as STRING, INT or DOUBLE';
  if (rule === 'join source' && expected.length > 1) return 'a table or a subquery';
  const labels = [
    ...new Set(expected.map((type) => (type === EOF ? 'the end of the statement' : tokenLabel(type)))),
  ];
  if (labels.length === 1 && labels[0] === "')'") return "a comma or ')'";
  return labels.length === 1 ? labels[0]! : `${labels.slice(0, -1).join(', ')} or ${labels.at(-1)}`;
}

/** From the surest to the least sure. */
const DIAGNOSES = [
  lookalikeCharacter,
  strayCharacter,
  halfStatement,
  missingSpace,
  danglingComma,
  foreignType,
  unnamedLateralView,
  otherDialect,
  reservedName,
  misplacedClause,
  misspelling,
];

/** Says in plain words what is most likely wrong. */
export function explainMismatch(stop: Stop): Diagnosis {
  for (const diagnose of DIAGNOSES) {
    const diagnosis = diagnose(stop);
    if (diagnosis) return diagnosis;
  }
  const found = stop.tokens[stop.at];
  const wanted = describeExpected(stop);
  return {
    explanation: found
      ? `Expected ${wanted}, but found "${found.image.slice(0, 40)}".`
      : `The statement ends too soon: expected ${wanted}.`,
  };
}
