import type { Random } from '../../src/samples/random.ts';

type Kind = 'whole' | 'decimal' | 'double' | 'text' | 'date';

interface Column {
  readonly text: string;
  readonly kind: Kind;
}

/** A query, with the kinds of its columns `c0`, `c1` and so on. */
export interface Query {
  readonly sql: string;
  readonly kinds: readonly Kind[];
}

/** Few values, so that joins match and groups and ranks tie. The doubles add up exactly in any order. */
export const COLUMNS: readonly [name: string, type: string, kind: Kind, values: string[]][] = [
  ['k', 'int', 'whole', ['0', '1', '2', '3', '-1']],
  ['b', 'bigint', 'whole', ['1', '2', '7', '-5', '9007199254740993', '2147483648']],
  ['m', 'decimal(8,2)', 'decimal', ['0', '1', '2.50', '-0.01', '999999.99']],
  ['d', 'double', 'double', ['0', '1', '2.5', '-0.25', '1048576']],
  ['s', 'string', 'text', ['', 'a', 'A', 'a b', 'ab', '10', '9', 'é', 'b,a']],
  ['day', 'date', 'date', ['1969-12-31', '2024-02-28', '2024-02-29', '2024-03-01']],
];

export const TABLES = { big: 30, middling: 12, small: 4, bare: 0 };

const LITERALS: Record<Kind, string[]> = {
  whole: ['0', '1', '2'],
  decimal: ['1.00BD', '2.5BD'],
  double: ['0D', '2.5D'],
  text: [`'a'`, `''`, `'9'`],
  date: [`date '2024-02-29'`],
};

/** Makes random queries whose rows, taken as a set, are defined. */
export class QueryMaker {
  readonly #random: Random;
  #aliases = 0;

  constructor(random: Random) {
    this.#random = random;
  }

  query(depth: number): Query {
    const [plain, grouped] = [() => this.#plain(depth), () => this.#grouped(depth)];
    const forms = [plain, plain, grouped, grouped, () => this.#windowed(depth), () => this.#top(depth)];
    return this.#random.pick(
      depth > 0 ? [...forms, () => this.#union(depth), () => this.#named(depth)] : forms,
    )();
  }

  #some<T>(least: number, most: number, make: () => T): T[] {
    return Array.from({ length: this.#random.between(least, most) }, make);
  }

  #source(depth: number): { from: string; columns: Column[] } {
    const alias = `t${this.#aliases++}`;
    if (depth > 0 && this.#random.chance(0.35)) {
      const { sql, kinds } = this.query(depth - 1);
      return {
        from: `(${sql}) ${alias}`,
        columns: kinds.map((kind, at) => ({ text: `${alias}.c${at}`, kind })),
      };
    }
    const table = this.#random.pick(Object.keys(TABLES), 2.5);
    return {
      from: `${table} ${alias}`,
      columns: COLUMNS.map(([name, , kind]) => ({ text: `${alias}.\`${name}\``, kind })),
    };
  }

  /** A column on each side, of one kind. */
  #pair(left: Column[], right: Column[]): [string, string] {
    const pairs = left.flatMap((a) =>
      right.filter((b) => a.kind === b.kind).map((b) => [a.text, b.text] as [string, string]),
    );
    return pairs.length > 0
      ? this.#random.pick(pairs)
      : [`length(string(${left[0].text}))`, `length(string(${right[0].text}))`];
  }

  #value(columns: Column[]): Column {
    const random = this.#random;
    const { text, kind } = random.pick(columns);
    const literal = random.pick(LITERALS[kind]);
    const own = {
      whole: `${text} % 3`,
      decimal: `${text} * 2`,
      double: `${text} - 1`,
      text: `upper(${text})`,
      date: text,
    }[kind];
    const choice = () => `case when ${this.#condition(columns, 0)} then ${text} end`;
    return {
      kind,
      text: random.chance(0.6) ? text : random.pick([own, `coalesce(${text}, ${literal})`, choice()]),
    };
  }

  #condition(columns: Column[], depth = 1): string {
    const random = this.#random;
    if (depth > 0 && random.chance(0.4)) {
      const [a, b] = this.#some(2, 2, () => this.#condition(columns, depth - 1));
      return random.pick([`(${a} and ${b})`, `(${a} or ${b})`, `not (${a} and ${b})`]);
    }
    const { text, kind } = random.pick(columns);
    const [a, b] = this.#pair(columns, columns);
    const operator = random.pick(['<>', '>=', '<=', '=', '<', '<=>']);
    const literal = random.pick(LITERALS[kind]);
    return random.pick(
      [`${text} ${operator} ${literal}`, `${a} ${operator} ${b}`, `${text} is not null`, `${text} is null`],
      1.4,
    );
  }

  #subqueryTest(columns: Column[]): string {
    const inner = this.#source(0);
    const [mine, theirs] = this.#pair(columns, inner.columns);
    const filter = this.#condition(inner.columns, 0);
    const not = this.#random.pick(['', 'not ']);
    // Hive 2.3 lets a NULL pass NOT IN; Hive 3.1 does not.
    return this.#random.chance(0.5)
      ? `${mine} is not null and ${mine} ${not}in (select ${theirs} from ${inner.from} where ${filter})`
      : `${not}exists (select 1 from ${inner.from} where ${theirs} = ${mine} and ${filter})`;
  }

  /** FROM and WHERE, and the columns that they offer. */
  #rows(depth: number): { from: string; columns: Column[] } {
    const random = this.#random;
    let { from, columns } = this.#source(depth);
    if (random.chance(0.15)) {
      const word = `w${this.#aliases++}`;
      from += ` lateral view ${random.pick(['', 'outer '])}explode(split(string(${random.pick(columns).text}), '[ ,-]')) ${word} as word`;
      columns = [...columns, { text: `${word}.word`, kind: 'text' }];
    }
    for (let joins = random.pick([0, 1, 1, 2], 1.3); joins > 0; joins--) {
      const right = this.#source(depth - 1);
      const type = random.pick(['', 'left', 'right', 'full', 'left semi']);
      const extra = random.chance(0.4)
        ? ` and ${this.#condition(random.pick([columns, right.columns]), 0)}`
        : '';
      from += ` ${type} join ${right.from} on ${this.#pair(columns, right.columns).join(' = ')}${extra}`;
      if (type !== 'left semi') columns = [...columns, ...right.columns];
    }
    const tests = [
      ...this.#some(0, 1, () => this.#condition(columns)),
      ...(random.chance(0.2) ? [this.#subqueryTest(columns)] : []),
    ];
    return { from: `from ${from}${tests.length > 0 ? ` where ${tests.join(' and ')}` : ''}`, columns };
  }

  #aggregate(columns: Column[], mayBeDistinct: boolean): Column {
    const { text, kind } = this.#value(columns);
    const distinct = mayBeDistinct && this.#random.chance(0.3) ? 'distinct ' : '';
    const sums: Column[] =
      kind === 'text' || kind === 'date' ? [] : [{ text: `sum(${distinct}${text})`, kind }];
    const averages: Column[] = kind === 'decimal' ? [{ text: `avg(${text})`, kind }] : [];
    const counts = ['count(*)', `count(${distinct}${text})`].map(
      (count): Column => ({ text: count, kind: 'whole' }),
    );
    return this.#random.pick([
      ...sums,
      ...averages,
      ...counts,
      { text: `min(${text})`, kind },
      { text: `max(${text})`, kind },
    ]);
  }

  #select(list: Column[], rest: string, distinct = false): Query {
    const items = list.map(({ text }, at) => `${text} as c${at}`).join(', ');
    return {
      sql: `select ${distinct ? 'distinct ' : ''}${items} ${rest}`,
      kinds: list.map(({ kind }) => kind),
    };
  }

  #distinctColumns(columns: Column[], least: number, most: number): Column[] {
    return [...new Set(this.#some(least, most, () => this.#random.pick(columns)))];
  }

  #plain(depth: number): Query {
    const { from, columns } = this.#rows(depth);
    return this.#select(
      this.#some(1, 4, () => this.#value(columns)),
      from,
      this.#random.chance(0.25),
    );
  }

  #grouped(depth: number): Query {
    const { from, columns } = this.#rows(depth);
    const keys = this.#distinctColumns(columns, 0, 2);
    const others = columns.filter((column) => !keys.includes(column));
    const sets =
      keys.length > 0 && others.length > 0 ? this.#random.pick(['', ' with rollup', ' with cube'], 3) : '';
    const aggregates = this.#some(1, 3, () => this.#aggregate(sets ? others : columns, !sets));
    const groupBy = keys.length > 0 ? ` group by ${keys.map(({ text }) => text).join(', ')}${sets}` : '';
    const tests =
      keys.length > 0 && this.#random.chance(0.3) ? [this.#condition([...keys, aggregates[0]], 0)] : [];
    // Hive 3.1 gives a grand total of no rows; Hive 2.3 does not.
    if (sets) tests.push('count(*) > 0');
    const having = tests.length > 0 ? ` having ${tests.join(' and ')}` : '';
    return this.#select([...keys, ...aggregates], from + groupBy + having);
  }

  #order(columns: Column[]): string {
    return columns
      .map(
        ({ text }) =>
          `${text} ${this.#random.pick(['asc', 'desc'])}${this.#random.pick(['', ' nulls first', ' nulls last'])}`,
      )
      .join(', ');
  }

  /** Every column that is put out is a key of the window, so rows that tie look alike. */
  #windowed(depth: number): Query {
    const random = this.#random;
    const { from, columns } = this.#rows(depth);
    const [first, ...others] = this.#distinctColumns(columns, 3, 4);
    const [partition, order] = others.length > 0 ? [`partition by ${first.text} `, others] : ['', [first]];
    const over = (frame = '') => `over (${partition}order by ${this.#order(order)}${frame})`;
    const frames = [
      '',
      ' rows between 1 preceding and 1 following',
      ' rows 2 preceding',
      ' range between current row and unbounded following',
    ];
    const { text, kind } = random.pick(order);
    const total = this.#aggregate(order, false);
    const call = random.pick<Column>([
      {
        text: `${random.pick(['rank()', 'dense_rank()', 'row_number()', 'ntile(3)'])} ${over()}`,
        kind: 'whole',
      },
      { text: `${random.pick(['lag', 'lead'])}(${text}, ${random.between(1, 2)}) ${over()}`, kind },
      { text: `${random.pick(['first_value', 'last_value'])}(${text}) ${over(random.pick(frames))}`, kind },
      { text: `${total.text} ${over(random.pick(frames))}`, kind: total.kind },
    ]);
    return this.#select([first, ...others, call], from);
  }

  #top(depth: number): Query {
    const { sql, kinds } = this.#random.chance(0.5) ? this.#plain(depth) : this.#grouped(depth);
    const order = this.#order(kinds.map((kind, at) => ({ text: `c${at}`, kind })));
    return { sql: `${sql} order by ${order} limit ${this.#random.between(1, 9)}`, kinds };
  }

  #union(depth: number): Query {
    const left = this.#plain(depth - 1);
    const { from, columns } = this.#rows(0);
    const list = left.kinds.map((kind) => columns.find((column) => column.kind === kind)!);
    return {
      sql: `${left.sql} union ${this.#random.pick(['all ', ''])}${this.#select(list, from).sql}`,
      kinds: left.kinds,
    };
  }

  /** A WITH clause whose query is used twice. Hive takes one only at the top. */
  #named(depth: number): Query {
    if (this.#aliases > 0) return this.#plain(depth);
    const { sql, kinds } = this.query(0);
    const side = (alias: string) => kinds.map((kind, at) => ({ text: `${alias}.c${at}`, kind }));
    const on = this.#pair(side('x'), side('y')).join(' = ');
    const main = this.#select([...side('x'), ...side('y')], `from named x left join named y on ${on}`);
    return { ...main, sql: `with named as (${sql}) ${main.sql}` };
  }
}
