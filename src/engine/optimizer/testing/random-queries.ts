/** Picks one of so many choices. */
type Choose = (choices: number) => number;

const TABLE_NAMES = ['r', 's', 't'];

/** Makes queries over tables with the INT columns `a` and `b`. Every query selects two such columns itself. */
export class QueryMaker {
  private readonly pick: Choose;
  private aliases = 0;

  constructor(pick: Choose) {
    this.pick = pick;
  }

  /** Subqueries that may be written again, as a WITH table is. */
  private readonly written: string[] = [];

  query(depth: number): string {
    const { from, tables } = this.from(depth);
    const [x, y] = [this.value(tables), this.value(tables)];
    const rows = `from ${from} where ${this.condition(tables, depth)}`;
    const column = this.column(tables);
    return this.oneOf(
      () => `select ${x} a, ${y} b ${rows}`,
      () => `select ${x} a, ${y} b ${rows}`,
      () => `select distinct ${x} a, ${y} b ${rows}`,
      () =>
        `select ${column} a, max(${y}) b ${rows} group by ${column}${this.oneOf(
          () => '',
          () => ' with rollup',
        )}`,
      () => `select ${column} a, min(${y}) over (partition by ${column}) b ${rows}`,
      () => `select ${x} a, ${y} b ${rows} order by a, b desc limit 4`,
      () =>
        `select ${column} a, cast(${this.among(['count(*)', `count(${y})`, `sum(${y})`, `min(${y})`])} as int) b ${rows} group by ${column}`,
      () =>
        `select ${x} a, ${y} b ${rows} ${this.among(['union all', 'union', 'except all', 'intersect'])} select a, b from r`,
    );
  }

  private among<T>(choices: readonly T[]): T {
    return choices[this.pick(choices.length)]!;
  }

  private oneOf(...makers: (() => string)[]): string {
    return this.among(makers)();
  }

  private column(tables: readonly string[]): string {
    return `${this.among(tables)}.${this.among(['a', 'b'])}`;
  }

  private value(tables: readonly string[]): string {
    const column = this.column(tables);
    return this.among([
      column,
      column,
      column,
      `${column} + 1`,
      `coalesce(${column}, 1)`,
      `abs(${column}) * abs(${column})`,
    ]);
  }

  private table(depth: number): string {
    if (this.written.length > 0 && this.pick(3) === 0) return this.among(this.written);
    if (depth === 0 || this.pick(4) > 0) return this.among(TABLE_NAMES);
    const text = `(${this.query(depth - 1)})`;
    if (text.length < 600) this.written.push(text);
    return text;
  }

  private from(depth: number) {
    const source = (): [string, string] => {
      const alias = `x${this.aliases++}`;
      return [`${this.table(depth)} ${alias}`, alias];
    };
    const [start, first] = source();
    let from = start;
    const tables = [first];
    for (let joins = this.pick(depth > 0 ? 4 : 2); joins > 0; joins--) {
      const [text, alias] = source();
      const type = this.among(['', '', '', 'left', 'right', 'full', 'left semi', 'left anti']);
      const extra = this.pick(2) === 0 ? '' : ` and ${this.condition([...tables, alias], 0)}`;
      from += ` ${type} join ${text} on ${this.column(tables)} = ${this.column([alias])}${extra}`;
      if (!type.includes(' ')) tables.push(alias);
    }
    return { from, tables };
  }

  private subquery(tables: readonly string[], depth: number): string {
    const alias = `x${this.aliases++}`;
    const link = `${this.column([alias])} ${this.among(['=', '=', '<'])} ${this.column(tables)}`;
    const rows = `from ${this.among(TABLE_NAMES)} ${alias} where ${this.condition([alias], depth - 1)}${this.among(['', ` and ${link}`])}`;
    const [outer, inner, not] = [this.value(tables), this.column([alias]), this.among(['', 'not'])];
    return this.oneOf(
      () => `${not} exists (select 1 ${rows})`,
      () => `${outer} ${not} in (select ${inner} ${rows})`,
      () => `${outer} >= (select ${this.among(['count', 'min'])}(${inner}) ${rows})`,
    );
  }

  private condition(tables: readonly string[], depth: number, size = 2): string {
    const part = (): string => this.condition(tables, depth, size - 1);
    const test = (): string =>
      this.oneOf(
        () => `${this.value(tables)} ${this.among(['=', '<>', '<=', '<=>'])} ${this.pick(3)}`,
        () => `${this.value(tables)} ${this.among(['=', '>=', '<=>'])} ${this.value(tables)}`,
        () => `${this.column(tables)} is ${this.among(['', 'not', 'not'])} null`,
        () => (depth > 0 ? this.subquery(tables, depth) : '1 = 1'),
      );
    if (size === 0) return test();
    return this.oneOf(
      test,
      test,
      () => `(${part()} and ${part()})`,
      () => `(${part()} or ${part()})`,
      () => `not (${part()})`,
    );
  }
}
