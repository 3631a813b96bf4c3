import type { Storage } from '../metastore/model.ts';
import type { RowFormatNode } from '../syntax/tree/row-format.ts';
import type { FileFormatNode } from '../syntax/tree/table.ts';
import { semanticError, type Span } from '../types/error.ts';
import { nearestName } from '../types/nearest-name.ts';
import { fileKindOf, serdeKindOf } from './registry.ts';
import { RCFILE, STORAGE_FORMATS, type StorageClasses, TEXTFILE } from './storage-formats.ts';

/** All that ROW FORMAT and STORED AS decide. */
export type StorageFormat = StorageClasses & Pick<Storage, 'serdeProperties'>;

type Setting = (key: string) => string | undefined;

/** The SerDes that are only a format's default, with the settings that choose another. */
const SERDE_SETTINGS = new Map([
  [TEXTFILE.serde, 'hive.default.serde'],
  [RCFILE.serde, 'hive.default.rcfile.serde'],
]);

function withChosenSerde(classes: StorageClasses, setting: Setting): StorageClasses {
  const key = SERDE_SETTINGS.get(classes.serde);
  return { ...classes, serde: (key && setting(key)) || classes.serde };
}

/** The format that the two clauses ask for; `fallback` stands in for a missing STORED AS. */
export function formatOfClauses(
  { rowFormat, fileFormat }: { readonly rowFormat?: RowFormatNode; readonly fileFormat?: FileFormatNode },
  setting: Setting = () => undefined,
  fallback = 'TEXTFILE',
): StorageFormat {
  const classes = fileFormat
    ? classesOfClause(fileFormat, setting)
    : withChosenSerde(classesOfName(fallback), setting);
  const serde = rowFormat?.kind === 'serde' ? rowFormat.serde : classes.serde;
  serdeKindOf(serde);
  const given = rowFormat?.kind === 'delimited' ? delimiters(rowFormat) : (rowFormat?.properties ?? []);
  return { ...classes, serde, serdeProperties: new Map([['serialization.format', '1'], ...given]) };
}

export function classesOfClause(clause: FileFormatNode, setting: Setting): StorageClasses {
  switch (clause.kind) {
    case 'named':
      return withChosenSerde(classesOfName(clause.name.text, clause.name.span), setting);
    case 'classes': {
      const { inputFormat, outputFormat, serde = withChosenSerde(TEXTFILE, setting).serde } = clause;
      fileKindOf(inputFormat);
      fileKindOf(outputFormat);
      return { inputFormat, outputFormat, serde };
    }
    case 'handler':
      throw semanticError(`Cannot find class '${clause.handler}'`, {
        span: clause.span,
        explanation: 'STORED BY needs a Java storage handler and the system behind it. Skep has neither.',
      });
  }
}

function classesOfName(name: string, span?: Span): StorageClasses {
  const written = name.toUpperCase();
  const classes = STORAGE_FORMATS.get(written);
  if (classes) return classes;
  const meant = ['CSV', 'TSV', 'TEXT'].includes(written)
    ? 'TEXTFILE'
    : nearestName(written, [...STORAGE_FORMATS.keys()]);
  throw semanticError(`Unrecognized file format in STORED AS clause: '${written}'`, {
    span,
    explanation: 'The formats are TEXTFILE, ORC, PARQUET, AVRO, SEQUENCEFILE, RCFILE and JSONFILE.',
    fix: span && meant ? { kind: 'edit', label: `Use ${meant}`, span, text: meant } : undefined,
  });
}

function delimiters(clause: RowFormatNode & { kind: 'delimited' }): [string, string][] {
  if (clause.lines !== undefined && clause.lines !== '\n' && clause.lines !== '10') {
    throw semanticError("LINES TERMINATED BY only supports newline '\\n' right now.", {
      span: clause.span,
      explanation: "Write '\\n' or leave the clause out. Lines that end in '\\r\\n' are read all the same.",
    });
  }
  const pairs: [string, string | undefined][] = [
    ['field.delim', clause.fields],
    ['serialization.format', clause.fields],
    ['escape.delim', clause.escape],
    ['collection.delim', clause.collectionItems],
    ['mapkey.delim', clause.mapKeys],
    ['line.delim', clause.lines],
    ['serialization.null.format', clause.nullText],
  ];
  return pairs.filter((pair): pair is [string, string] => pair[1] !== undefined);
}
