import { splitScript, tokenize } from '../../engine/language.ts';

/** A solution with one mistake of the kind that students make. */
export interface Mutant {
  /** `<= for <`, `no DISTINCT` */
  readonly name: string;
  /** Where the mistake is, in the solution. */
  readonly offset: number;
  readonly script: string;
}

/** Tokens `from` up to `to` give way to `text`. */
interface Edit {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

/** Looks at the token `at` of a statement, whose tokens are in capitals. `written` gives some as they were typed. */
type Mutation = (
  words: readonly string[],
  at: number,
  written: (from: number, to: number) => string,
) => Edit[];

const COMPARISONS = new Map(Object.entries({ '<': '<=', '<=': '<', '>': '>=', '>=': '>' }));

const FUNCTIONS = new Map(
  Object.entries({
    RANK: ['row_number', 'dense_rank'],
    DENSE_RANK: ['row_number', 'rank'],
    ROW_NUMBER: ['rank'],
    LAG: ['lead'],
    LEAD: ['lag'],
    MIN: ['max'],
    MAX: ['min'],
    SUM: ['max'],
    AVG: ['max'],
    FLOOR: ['round'],
    CEIL: ['round'],
    COLLECT_SET: ['collect_list'],
    COLLECT_LIST: ['collect_set'],
  }),
);

/** Functions that students leave out, keeping the first argument. */
const WRAPPERS = new Set(['ROUND', 'COALESCE', 'NVL', 'TRIM', 'LOWER', 'UPPER', 'ABS']);

const CLAUSES = new Set(
  `WHERE GROUP HAVING ORDER SORT CLUSTER DISTRIBUTE LIMIT WINDOW UNION INTERSECT EXCEPT INSERT JOIN INNER LEFT RIGHT
   FULL CROSS LATERAL ROWS RANGE`.split(/\s+/),
);

/** The first token from `from` on that `isEnd` accepts outside brackets, or that closes a bracket opened earlier. */
function endOf(words: readonly string[], from: number, isEnd: (word: string) => boolean): number {
  let depth = 0;
  for (let at = from; at < words.length; at++) {
    const word = words[at]!;
    if (depth === 0 && isEnd(word)) return at;
    if (['(', '[', 'CASE'].includes(word)) depth++;
    if ([')', ']', 'END'].includes(word) && depth-- === 0) return at;
  }
  return words.length;
}

const endOfClause = (words: readonly string[], from: number): number =>
  endOf(words, from, (word) => CLAUSES.has(word));

const swap = (at: number, text: string, old: string): Edit => ({
  name: `${text} for ${old}`,
  from: at,
  to: at + 1,
  text,
});

const boundary: Mutation = (words, at) => {
  const other = COMPARISONS.get(words[at]!);
  return other && words.includes('SELECT') ? [swap(at, other, words[at]!)] : [];
};

const between: Mutation = (words, at, written) => {
  if (words[at] !== 'BETWEEN' || !/^[\w`]/.test(words[at - 1]!)) return [];
  const and = endOf(words, at, (word) => word === 'AND');
  const value = written(words[at - 2] === '.' ? at - 3 : at - 1, at);
  const low = written(at + 1, and);
  return [
    { name: 'BETWEEN without its start', from: at, to: and + 1, text: `> ${low} AND ${value} <=` },
    { name: 'BETWEEN without its end', from: at, to: and + 1, text: `>= ${low} AND ${value} <` },
  ];
};

const otherFunction: Mutation = (words, at) => {
  const others = words[at + 1] === '(' ? (FUNCTIONS.get(words[at]!) ?? []) : [];
  // rank and dense_rank agree on first place.
  const wantsFirstPlace = ` ${words.join(' ')} `.includes(' = 1 ');
  const isAlike = (other: string): boolean =>
    wantsFirstPlace && other.endsWith('rank') && words[at]!.endsWith('RANK');
  return others.filter((other) => !isAlike(other)).map((other) => swap(at, other, words[at]!.toLowerCase()));
};

const withoutWrapper: Mutation = (words, at, written) => {
  if (!WRAPPERS.has(words[at]!) || words[at + 1] !== '(') return [];
  const text = `(${written(
    at + 2,
    endOf(words, at + 2, (word) => word === ','),
  )})`;
  return [
    { name: `no ${words[at]!.toLowerCase()}`, from: at, to: endOf(words, at + 2, () => false) + 1, text },
  ];
};

const countOfRows: Mutation = (words, at) => {
  if (words[at] !== 'COUNT' || words[at + 1] !== '(' || ['*', '1', 'DISTINCT'].includes(words[at + 2]!))
    return [];
  return [
    {
      name: 'count(*) for count of a column',
      from: at + 2,
      to: endOf(words, at + 2, () => false),
      text: '*',
    },
  ];
};

const withoutKeyword: Mutation = (words, at) => {
  const [word, next] = [words[at]!, words[at + 1]];
  const without = (to: number, label = word): Edit[] => [{ name: `no ${label}`, from: at, to, text: '' }];
  if (['DISTINCT', 'EXTERNAL', 'DESC'].includes(word) && at > 0) return without(at + 1);
  if (word === 'OUTER' && words[at - 1] === 'VIEW') return without(at + 1);
  if (word === 'ALL' && words[at - 1] === 'UNION') return without(at + 1);
  if (['LEFT', 'RIGHT', 'FULL'].includes(word) && next !== 'SEMI')
    return without(at + (next === 'OUTER' ? 2 : 1));
  if (word === 'LIMIT') return without(at + 2);
  if (word === 'STORED' && words[at + 2] !== 'TEXTFILE') return without(at + 3, 'STORED AS');
  if (word === 'PARTITION' && next === 'BY') return without(endOfClause(words, at), 'PARTITION BY');
  if (word === 'CLUSTERED') return without(endOf(words, at, (one) => one === 'BUCKETS') + 1, 'CLUSTERED BY');
  return [];
};

const descending: Mutation = (words, at) => {
  if (words[at] !== 'ORDER' || words[at + 1] !== 'BY') return [];
  const end = endOf(
    words,
    at + 2,
    (word) => CLAUSES.has(word) || [',', 'ASC', 'DESC', 'NULLS'].includes(word),
  );
  if (words[end] === 'DESC') return [];
  return [{ name: 'DESC for ASC', from: end, to: words[end] === 'ASC' ? end + 1 : end, text: 'DESC' }];
};

const tableForView: Mutation = (words, at) =>
  words[at] === 'VIEW' && ['CREATE', 'REPLACE'].includes(words[at - 1]!)
    ? [{ name: 'TABLE for VIEW', from: 1, to: at + 1, text: 'TABLE' }]
    : [];

const withoutCondition: Mutation = (words, at, written) => {
  if (!['WHERE', 'HAVING', 'ON'].includes(words[at]!)) return [];
  const end = endOfClause(words, at + 1);
  const edits: Edit[] = [];
  for (let from = at + 1; from < end; ) {
    let to = endOf(words, from, (word) => ['AND', 'OR', 'BETWEEN'].includes(word));
    if (words[to] === 'BETWEEN') {
      const and = endOf(words, to, (word) => word === 'AND');
      to = endOf(words, and + 1, (word) => word === 'AND' || word === 'OR');
    }
    to = Math.min(to, end);
    const neighbours = [words[from - 1], words[to]];
    const text = neighbours.includes('OR') && !neighbours.includes('AND') ? 'FALSE' : 'TRUE';
    // The first condition of ON is the key, without which a join takes long and is plainly wrong.
    if (words[from - 1] !== 'ON')
      edits.push({ name: `no ${written(from, to).replace(/\s+/g, ' ')}`, from, to, text });
    from = to + 1;
  }
  return edits;
};

const MUTATIONS = [
  boundary,
  between,
  otherFunction,
  withoutWrapper,
  countOfRows,
  withoutKeyword,
  descending,
  tableForView,
  withoutCondition,
];

/** Some will not run at all, such as one that takes the `<` of `ARRAY<INT>` for a comparison. */
export function mutantsOf(script: string): Mutant[] {
  const mutants = splitScript(script).flatMap(({ start, end }) => {
    const { tokens } = tokenize(script.slice(start, end));
    const words = tokens.map(({ image }) => image.toUpperCase());
    const startOf = (at: number): number => (tokens[at] ? start + tokens[at].startOffset : end);
    const written = (from: number, to: number): string => script.slice(startOf(from), startOf(to)).trim();
    return words
      .flatMap((_, at) => MUTATIONS.flatMap((mutation) => mutation(words, at, written)))
      .map(({ name, from, to, text }) => ({
        name,
        offset: startOf(from),
        script: `${script.slice(0, startOf(from))} ${text} ${script.slice(startOf(to))}`,
      }));
  });
  return [{ name: 'nothing at all', offset: 0, script: '' }, ...mutants];
}
