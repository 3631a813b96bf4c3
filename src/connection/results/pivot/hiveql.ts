import { tokenize } from '../../../engine/language.ts';
import { type Field, type HiveType, isFloating, isText } from '../../../engine/values.ts';
import { nameReference, textLiteral } from '../../definitions.ts';
import type { Pivot, PivotColumn, PivotSpec } from '../../pivot.ts';
import { distinctNames, sourceNames } from './names.ts';
import { asSubquery } from './subquery.ts';

/** True in the rows where the column prints as `text`. */
function conditionOf(column: string, type: HiveType, text: string | null): string {
  if (text === null) return `${column} IS NULL`;
  if (isText(type)) return `${column} = ${textLiteral(text)}`;
  // A FLOAT does not equal its own digits read as a DOUBLE, and NaN has no literal. 0.0 and -0.0 are one group.
  if (isFloating(type) && Number(text) !== 0 && (type.kind === 'float' || !Number.isFinite(Number(text))))
    return `CAST(${column} AS STRING) = '${text}'`;
  if (type.kind === 'date' || type.kind === 'timestamp')
    return `${column} = ${type.kind.toUpperCase()} '${text}'`;
  // Without BD, Hive 2 would read the digits as a DOUBLE.
  return `${column} = ${text}${type.kind === 'decimal' ? 'BD' : ''}`;
}

/** Text with a line break in quotes is left as it is. */
function indented(query: string): string {
  const hasLongToken = tokenize(query).tokens.some(({ image }) => image.includes('\n'));
  return `  ${hasLongToken ? query : query.replaceAll('\n', '\n  ')}`;
}

/** The query that gives the pivot's table. Throws if the statement cannot be part of one. */
export function pivotQuery(
  statement: string,
  fields: readonly Field[],
  spec: PivotSpec,
  pivot: Pivot,
): string {
  const { table, rowTypes, values } = pivot;
  const { prefix, body } = asSubquery(statement, fields);
  const names = sourceNames(fields);
  const reference = (column: number): string => nameReference(names[column]!);
  const keys = spec.rows.map(reference);
  const hasRollup = rowTypes.length > 0;

  // Hive refuses to aggregate a key of a ROLLUP (error 10210), so such a column is aggregated under a second name.
  const copied = hasRollup
    ? spec.rows.filter((key) => spec.measures.some(({ column }) => column === key))
    : [];
  const copyNames = distinctNames([...names, ...copied.map((column) => names[column]!)]).slice(names.length);
  const measured = (column: number): string =>
    nameReference(copyNames[copied.indexOf(column)] ?? names[column]!);

  function aggregateOf({ keys: texts, measure }: PivotColumn): string {
    const { kind, column } = spec.measures[measure]!;
    const value = column === undefined ? undefined : measured(column);
    const condition = texts
      ?.map((text, at) => conditionOf(reference(spec.columns[at]!), fields[spec.columns[at]!]!.type, text))
      .join(' AND ');
    const argument = condition ? `CASE WHEN ${condition} THEN ${value ?? 1} END` : (value ?? '*');
    return kind === 'distinct' ? `count(DISTINCT ${argument})` : `${kind}(${argument})`;
  }

  const aliases = table.columns.map(({ name }) => name);
  const rowType = nameReference(aliases[0]!);
  const branches = rowTypes.map((text, at) => `WHEN grouping(${keys[at]}) = 1 THEN ${textLiteral(text)}`);
  const items = [
    ...(hasRollup ? [`CASE ${branches.join(' ')} END AS ${rowType}`] : []),
    ...keys,
    ...values.map(
      (value, at) => `${aggregateOf(value)} AS ${nameReference(aliases.at(at - values.length)!)}`,
    ),
  ];
  // Each row of totals comes after the rows that it sums up.
  const order = keys.flatMap((key, at) =>
    hasRollup ? [`${rowType} <=> ${textLiteral(rowTypes[at]!)}`, key] : key,
  );
  const copies = copied.map((column) => `${reference(column)} AS ${measured(column)}`);
  const from = (query: string): string => `FROM (\n${indented(query)}\n) result`;
  return [
    ...(prefix ? [prefix] : []),
    `SELECT\n  ${items.join(',\n  ')}`,
    from(copies.length > 0 ? `SELECT *, ${copies.join(', ')}\n${from(body)}` : body),
    ...(keys.length > 0
      ? [`GROUP BY ${keys.join(', ')}${hasRollup ? ' WITH ROLLUP' : ''}`, `ORDER BY ${order.join(', ')}`]
      : []),
  ].join('\n');
}
