// The names in sight of the cursor. The outline finds the tables; the analyser says what columns they have.
import { HiveError } from '../engine/errors.ts';
import { tokenize } from '../engine/language.ts';
import type { QueryColumn } from '../engine/running.ts';
import type { HiveType } from '../engine/values.ts';
import { holds, isQuery, levelsAt, outlineOf, type Piece, upTo } from './outline.ts';
import type { ScriptState } from './script-state.ts';
import { runsOf } from './split-runs.ts';

const words = (text: string): ReadonlySet<string> => new Set(text.split(' '));

const SET_OPERATORS = words('UNION INTERSECT EXCEPT MINUS');
const AFTER_FROM = words(
  'WHERE GROUP HAVING WINDOW QUALIFY ORDER CLUSTER DISTRIBUTE SORT LIMIT SELECT INSERT',
);
const AFTER_SOURCE = words('ON USING LEFT RIGHT FULL INNER CROSS ANTI SET WHEN WHERE');
const AFTER_WITH = words('SELECT INSERT FROM');
const SEES_ALIASES = words('HAVING QUALIFY ORDER CLUSTER DISTRIBUTE SORT');
const BEFORE_TARGET = words('TABLE INTO UPDATE VIEW');

/** The SELECT that the cursor is in, among those of a set operation or with no semicolon between them yet. */
function branchAt(pieces: readonly Piece[], cursor: number): readonly Piece[] {
  const branches = runsOf(
    pieces,
    ({ word }, run) =>
      SET_OPERATORS.has(word) ||
      (word === 'SELECT' && run.find((piece) => /^(?:SELECT|FROM)$/.test(piece.word))?.word === 'SELECT'),
  );
  return branches.findLast(([first]) => first && first.start < cursor) ?? branches[0]!;
}

/** Each starts with the word that brings it in. In `LATERAL VIEW ... AS k, v` the comma starts none. */
function sourcesIn(branch: readonly Piece[]): (readonly Piece[])[] {
  const first = branch[0]?.word;
  if (first === 'UPDATE') return [branch];
  if (first === 'MERGE') return runsOf(branch.slice(1), ({ word }) => word === 'USING');
  const from = branch.findIndex(({ word }) => word === 'FROM');
  if (from < 0) return [];
  return runsOf(
    upTo(branch.slice(from), AFTER_FROM),
    ({ word }, [lead]) => word === 'JOIN' || word === 'LATERAL' || (word === ',' && lead!.word !== 'LATERAL'),
  );
}

export class Surroundings {
  readonly #text: string;
  readonly #cursor: number;
  readonly #state: ScriptState;
  readonly #levels: readonly (readonly Piece[])[];
  /** The WITH tables that can be used here, as text by their names. */
  readonly #commonTables = new Map<string, string>();
  #froms?: string[];

  constructor(text: string, cursor: number, state: ScriptState) {
    this.#text = text;
    this.#cursor = cursor;
    this.#state = state;
    this.#levels = levelsAt(outlineOf(tokenize(text).tokens), cursor);
    for (const level of this.#levels) this.#takeCommonTables(level);
  }

  get commonTableNames(): string[] {
    return [...this.#commonTables.keys()];
  }

  /** Those of the innermost query first, then those that it may use of the queries around it. */
  columns(): QueryColumn[] {
    return this.#fromClauses().flatMap((from) => this.#select('*', from) ?? []);
  }

  /** Of a column or a field, such as `t.address.city` or `items[0]`. */
  typeOf(expression: string): HiveType | undefined {
    return this.#fromClauses().flatMap((from) => this.#select(expression, from) ?? [])[0]?.type;
  }

  /** Of a table, a view or a WITH table. */
  columnsOf(table: string): QueryColumn[] | undefined {
    return this.#select('*', table);
  }

  /** Of the table that the statement writes or alters. */
  targetColumns(): QueryColumn[] {
    const before = this.#levels[0]!.filter(({ start }) => start < this.#cursor);
    const [first, dot, second] = before.slice(
      before.findLastIndex(({ word }) => BEFORE_TARGET.has(word)) + 1,
    );
    return (
      (first && this.columnsOf(this.#textOf(dot?.word === '.' && second ? [first, second] : [first]))) ?? []
    );
  }

  /** Those of the select list, in the clauses that can use them. */
  aliases(): string[] {
    const [branch = []] = this.#branches();
    const clause = branch.findLast(({ word, start }) => start < this.#cursor && AFTER_FROM.has(word));
    if (!clause || !SEES_ALIASES.has(clause.word)) return [];
    const list = upTo(branch.slice(branch.findLastIndex(({ word }) => word === 'SELECT') + 1), words('FROM'));
    return runsOf(list, ({ word }) => word === ',').flatMap((item) => {
      const [before, last] = item.slice(-2);
      const isAlias =
        last &&
        (before!.word === 'AS' ||
          (last.word.endsWith('Name') && /^[\w(]/.test(before!.word) && before!.word !== 'DISTINCT'));
      return isAlias ? [this.#textOf([last]).replaceAll('`', '')] : [];
    });
  }

  /** Innermost first. A subquery in FROM or WITH sees no columns of the query around it. */
  #branches(): (readonly Piece[])[] {
    const branches: (readonly Piece[])[] = [];
    for (const [depth, level] of [...this.#levels.entries()].reverse()) {
      if (depth > 0 && !isQuery(level)) continue;
      branches.push(branchAt(level, this.#cursor));
      const outer = this.#levels[depth - 1] ?? [];
      const lead = outer[outer.findIndex((piece) => holds(piece, this.#cursor)) - 1];
      if (lead && ['FROM', 'JOIN', 'AS', 'USING'].includes(lead.word)) break;
    }
    return branches;
  }

  /** Without the join conditions, and without any source that is unfinished or wrong. */
  #fromClauses(): string[] {
    return (this.#froms ??= this.#branches().map((branch) =>
      sourcesIn(branch).reduce((from, [lead, ...rest]) => {
        const source = this.#textOf(upTo(rest, AFTER_SOURCE));
        const longer =
          lead!.word === 'LATERAL' ? `${from} LATERAL ${source}` : from ? `${from} JOIN ${source}` : source;
        return this.#select('*', longer) ? longer : from;
      }, ''),
    ));
  }

  #takeCommonTables(level: readonly Piece[]): void {
    const start = level.findIndex(
      ({ word }, i) => word === 'WITH' && (i === 0 || level[i - 1]!.word === 'AS'),
    );
    if (start < 0) return;
    const clause = [level[start]!, ...upTo(level.slice(start + 1), AFTER_WITH)];
    for (const [, ...definition] of runsOf(clause, ({ word }) => word === ',')) {
      const query = definition.at(-1);
      if (!query?.inner || holds(query, this.#cursor)) continue;
      const name = this.#textOf(definition.slice(0, 1)).replaceAll('`', '').toLowerCase();
      this.#commonTables.set(name, this.#textOf(definition));
    }
  }

  #textOf(pieces: readonly Piece[]): string {
    return pieces.length === 0 ? '' : this.#text.slice(pieces[0]!.start, pieces.at(-1)!.end);
  }

  #select(items: string, from: string): QueryColumn[] | undefined {
    const tables = [...this.#commonTables.values()].join(', ');
    const text = `${tables && `WITH ${tables} `}SELECT ${items} FROM ${from}`;
    try {
      return this.#state.dryRun.columnsOf(text);
    } catch (error) {
      if (error instanceof HiveError) return undefined;
      throw error;
    }
  }
}
