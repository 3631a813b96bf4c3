import type { ColumnForm, PropertyForm, TableForm } from '../forms/table-form.ts';

/**
 * A three-way merge. The user has made `edited` out of `base`, and meanwhile the table has become `current`. The
 * result is `current` with the user's edits, so that saving it takes back nothing that the user has not seen.
 */
export function mergeForms(base: TableForm, edited: TableForm, current: TableForm): TableForm {
  return {
    name: current.name,
    comment: pick(base.comment, edited.comment, current.comment),
    columns: mergeColumns(base.columns, edited.columns, current.columns),
    properties: mergeProperties(base.properties, edited.properties, current.properties),
  };
}

function pick<T>(base: T, edited: T, current: T): T {
  return edited === base ? current : edited;
}

function mergeColumns(
  base: readonly ColumnForm[],
  edited: readonly ColumnForm[],
  current: readonly ColumnForm[],
): ColumnForm[] {
  const placeIn = (columns: readonly ColumnForm[], { origin }: ColumnForm): number =>
    columns.findIndex((column) => column.origin === origin);
  const newcomers = current.filter((column) => placeIn(base, column) < 0);
  const kept = edited.flatMap((column) => {
    if (column.origin === undefined)
      return newcomers.some(({ name }) => name === column.name.trim().toLowerCase()) ? [] : column;
    const [old, now] = [base[placeIn(base, column)]!, current[placeIn(current, column)]];
    if (!now) return [];
    const [type, comment] = [
      pick(old.type, column.type, now.type),
      pick(old.comment, column.comment, now.comment),
    ];
    return { ...column, type, comment };
  });
  const rankIn = (columns: readonly ColumnForm[], column: ColumnForm): number =>
    column.origin === undefined ? columns.length : placeIn(columns, column);
  const isReordered = edited.some(
    (column, at) => at > 0 && rankIn(base, edited[at - 1]!) > rankIn(base, column),
  );
  const merged = [...kept, ...newcomers];
  return isReordered
    ? merged
    : merged.sort((first, second) => rankIn(current, first) - rankIn(current, second));
}

function mergeProperties(
  base: readonly PropertyForm[],
  edited: readonly PropertyForm[],
  current: readonly PropertyForm[],
): PropertyForm[] {
  const valueIn = (pairs: readonly PropertyForm[], key: string): string | undefined =>
    pairs.find((pair) => pair.key === key)?.value;
  const unseen = current.filter(({ key }) => (valueIn(base, key) ?? valueIn(edited, key)) === undefined);
  const kept = edited.flatMap(({ key, value: typed }) => {
    const value = pick(valueIn(base, key), typed, valueIn(current, key));
    return value === undefined ? [] : { key, value };
  });
  return [...kept, ...unseen];
}
