import { OPEN_CSV_SERDE } from '../../formats/storage-formats.ts';
import type { Partition, Table } from '../../metastore/model.ts';
import { DEFAULT_PARTITION } from '../../metastore/partition-name.ts';
import { convertsImplicitly } from '../../types/coercion.ts';
import type { Fix } from '../../types/error.ts';
import { type Field, typeName } from '../../types/type.ts';
import { quoteName, quoteText } from '../../syntax/quote.ts';
import { type Remedy, shownType } from './misfit-reason.ts';

const TYPE_CHECK = 'hive.metastore.disallow.incompatible.col.type.changes';

/** A table, and those of its partitions that a fix must reach too, since each keeps its own SerDe. */
export interface FixTarget {
  readonly table: Table;
  readonly partitions: readonly Partition[];
}

export function tableReference({ database, name }: Table): string {
  return `${quoteName(database)}.${quoteName(name)}`;
}

function propertyList(properties: readonly (readonly [string, string])[]): string {
  return `(${properties.map(([key, value]) => `${quoteText(key)}=${quoteText(value)}`).join(', ')})`;
}

function alterStorage({ table, partitions }: FixTarget, label: string, action: string): Fix {
  const specs = partitions.map(({ values }) => {
    const pairs = table.partitionColumns.map(
      ({ name }, i) => `${quoteName(name)}=${quoteText(values[i] ?? DEFAULT_PARTITION)}`,
    );
    return ` PARTITION (${pairs.join(', ')})`;
  });
  const script = ['', ...specs]
    .map((spec) => `ALTER TABLE ${tableReference(table)}${spec} ${action};`)
    .join('\n');
  return { kind: 'run', label, script };
}

export function setSerdeProperty(target: FixTarget, label: string, key: string, value: string): Fix {
  // A table property of the same name would win over the SerDe's.
  if (target.table.properties.has(key)) return setTableProperty(target, label, key, value);
  return alterStorage(target, label, `SET SERDEPROPERTIES ${propertyList([[key, value]])}`);
}

export function setTableProperty({ table }: FixTarget, label: string, key: string, value: string): Fix {
  return {
    kind: 'run',
    label,
    script: `ALTER TABLE ${tableReference(table)} SET TBLPROPERTIES ${propertyList([[key, value]])};`,
  };
}

export function setSerde(
  target: FixTarget,
  serde: string,
  properties: readonly (readonly [string, string])[] = [],
): Fix {
  const rest = properties.length > 0 ? ` WITH SERDEPROPERTIES ${propertyList(properties)}` : '';
  return alterStorage(target, `Use ${serde.split('.').at(-1)}`, `SET SERDE ${quoteText(serde)}${rest}`);
}

export function switchToOpenCsv(target: FixTarget, separator: string): Fix {
  return setSerde(target, OPEN_CSV_SERDE, [['separatorChar', separator]]);
}

export function fixOf(remedy: Remedy, column: Field, target: FixTarget): Fix {
  if (remedy.kind === 'setting')
    return { kind: 'run', label: remedy.label, script: `SET ${remedy.key}=true;` };
  if (remedy.kind === 'serde-property')
    return setSerdeProperty(target, remedy.label, remedy.key, remedy.value);
  const { table } = target;
  const name = quoteName(column.name);
  const script = `ALTER TABLE ${tableReference(table)} CHANGE ${name} ${name} ${typeName(remedy.type)}${table.partitionColumns.length > 0 ? ' CASCADE' : ''};`;
  const isAllowed = column.type.kind === remedy.type.kind || convertsImplicitly(column.type, remedy.type);
  return {
    kind: 'run',
    label: `Make ${column.name} ${shownType(remedy.type)}`,
    script: isAllowed ? script : `SET ${TYPE_CHECK}=false;\n${script}\nSET ${TYPE_CHECK}=true;`,
  };
}
