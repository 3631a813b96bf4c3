import type { FindingKind } from '../../formats/finding.ts';
import { serdeKindOf } from '../../formats/registry.ts';
import { JSONFILE } from '../../formats/storage-formats.ts';
import { JSON_TEXT } from '../../formats/text/head.ts';
import { quoteName, quoteText } from '../../syntax/quote.ts';
import { lettersOf, nearestName } from '../../types/nearest-name.ts';
import { counted, enumerate } from '../../types/wording.ts';
import type { Cause } from '../causes.ts';
import type { Note } from '../note.ts';
import {
  extraFields,
  missingFields,
  spacedSeparator,
  wrongPartSeparator,
  wrongSeparator,
} from './delimiter-notes.ts';
import { agree, type Evidence, fileAndOthers, firstExample, howMany, shown } from './evidence.ts';
import type { FileNote } from './fix-trial.ts';
import { fixOf, setSerde, setSerdeProperty, setTableProperty, switchToOpenCsv } from './fixes.ts';
import { cutReason, impossibleTimeReason, misfitReason, type Reason, shownType } from './misfit-reason.ts';

function columnNote(evidence: Evidence, cause: Cause, what: string, reasonFor: typeof misfitReason): Note {
  const { finding, layout, serde } = evidence;
  const column = layout.columns[finding.column!]!;
  const { text, remedy }: Reason = reasonFor(
    column,
    finding.examples.map((example) => example.text),
  );
  const applies =
    remedy && (remedy.kind === 'type' || ['delimited', 'multi-delimited'].includes(serdeKindOf(serde)));
  return {
    cause,
    message: `${howMany(evidence, 'value')} of ${evidence.table.name}.${column.name} did not fit ${shownType(column.type)} and ${what}. ${firstExample(evidence)} ${text}`,
    fix: applies ? fixOf(remedy, column, evidence) : undefined,
  };
}

/** Lines at the very end of a file, such as a total, can be skipped as a footer. */
function withFooterAdvice(note: Note, evidence: Evidence): FileNote {
  const { finding, rows = 0, footerRows: lines, layout } = evidence;
  if (lines === 0 || finding.examples[0]!.row < rows - lines || 2 * lines >= rows) return note;
  const key = 'skip.footer.line.count';
  const total = lines + Number(layout.properties.get(key) ?? 0);
  return {
    ...note,
    message: `${note.message} If that is no data, the table property ${key} leaves out the end of each file.`,
    fix: setTableProperty(evidence, `Skip the last ${counted(total, 'line')}`, key, String(total)),
    skips: { lines, end: 'last' },
  };
}

/** The names that INSERT gives its files. */
const WRITTEN_FILE = /\/\d{6}_\d+(_copy_\d+)?(\.\w+)?$/;

function header(evidence: Evidence): FileNote {
  const { count, examples } = evidence.finding;
  if (WRITTEN_FILE.test(evidence.path)) {
    return {
      cause: 'header-row',
      message: `A row of ${evidence.table.name} looks like a header: ${shown(examples[0]!.text.replaceAll('\x01', ', ').replaceAll('\\N', 'NULL'))}. INSERT copied it from another table. Give that table TBLPROPERTIES ('skip.header.line.count'='1'), and fill this one again with INSERT OVERWRITE. On ${evidence.table.name} itself, that property would skip real rows.`,
    };
  }
  const total = evidence.headerLines + count;
  const lines =
    count === 1
      ? `Line ${total} of ${fileAndOthers(evidence)} looks`
      : `Lines ${evidence.headerLines + 1} to ${total} of ${fileAndOthers(evidence)} look`;
  return {
    cause: 'header-row',
    message: `${lines} like a header, not like data: ${shown(examples[0]!.text)}. Hive reads every line as a row, unless the table has TBLPROPERTIES ('skip.header.line.count'='${total}').`,
    fix: setTableProperty(
      evidence,
      `Skip ${counted(total, 'header line')}`,
      'skip.header.line.count',
      String(total),
    ),
    skips: { lines: count, end: 'first' },
  };
}

function notText(evidence: Evidence): Note {
  const what = evidence.finding.detail!;
  const start = `${fileAndOthers(evidence)} is ${what}, but ${evidence.table.name} reads it as`;
  if (what === JSON_TEXT) {
    return {
      cause: 'not-delimited',
      message: `${start} delimited text. JsonSerDe reads a file that has one object on each line.`,
      fix: setSerde(evidence, JSONFILE.serde),
    };
  }
  const advice = /zip/.test(what)
    ? 'Unpack it first'
    : /workbook|UTF-16/.test(what)
      ? 'Save it as CSV in UTF-8'
      : what.endsWith('file')
        ? 'Declare the table STORED AS that format'
        : 'Remove it from the folder';
  return {
    cause: 'not-text',
    message: `${start} lines of UTF-8 text, which gives garbage. ${advice}, or make the table with Upload Table.`,
  };
}

function missingColumn(evidence: Evidence): Note {
  const { finding, layout, serde, table } = evidence;
  const { name } = layout.columns[finding.column!]!;
  const others = [...new Set(finding.examples.map(({ text }) => text))];
  const key = serdeKindOf(serde) === 'orc' ? 'orc.force.positional.evolution' : 'parquet.column.index.access';
  return {
    cause: 'column-not-in-file',
    message: `${fileAndOthers(evidence)} has no column ${name}, so ${table.name}.${name} is NULL there. Hive finds this format's columns by name, and the file's ${enumerate(others)} matched none of the table's. Use the file's names, or set ${key} to go by position.`,
    fix: setTableProperty(evidence, 'Find columns by position', key, 'true'),
  };
}

function unsignedNumbers(evidence: Evidence): Note {
  const { finding, layout, table } = evidence;
  const { name } = layout.columns[finding.column!]!;
  return {
    cause: 'unsigned-number',
    message: `${howMany(evidence, 'value')} of ${table.name}.${name} became NULL, such as ${finding.examples[0]!.text} in ${fileAndOthers(evidence)}. The file's numbers are unsigned, and Hive reads those from the upper half of their range as NULL, however wide the column. Declare the column STRING and cast it, or make the table with Upload Table.`,
  };
}

function unmatchedKey(evidence: Evidence): Note {
  const { finding, layout, serde, table } = evidence;
  const { name } = layout.columns[finding.column!]!;
  const keys = [...new Set(finding.examples.map(({ text }) => text))];
  const meant = keys.find((key) => lettersOf(key) === lettersOf(name)) ?? nearestName(name, keys);
  const advice = meant ? `Did you mean ${quoteName(meant)}?` : 'Name the column as its key is named.';
  return {
    cause: 'column-not-in-file',
    message: `No line of ${fileAndOthers(evidence)} has the key ${name}, so ${table.name}.${name} is NULL in ${counted(evidence.count, 'row')}. The SerDe finds values by name, and ${enumerate(keys.map(shown))} matched no column. ${advice}`,
    fix:
      meant && serdeKindOf(serde) === 'openx-json'
        ? setSerdeProperty(evidence, `Read ${name} from ${meant}`, `mapping.${name}`, meant)
        : undefined,
  };
}

function lostBackslashes(evidence: Evidence): Note {
  const { finding, layout } = evidence;
  const quote = layout.properties.get('quoteChar') ?? '"';
  const escapesQuotes = finding.examples.some(({ text }) => text.includes(`\\${quote}`));
  return {
    cause: 'csv-backslash',
    message: `${howMany(evidence, 'line')} lost a backslash. ${firstExample(evidence)} OpenCSVSerde takes a backslash for an escape and drops it, unless escapeChar names another character.`,
    fix: escapesQuotes ? undefined : setSerdeProperty(evidence, 'Keep backslashes', 'escapeChar', '\x01'),
  };
}

function skippedRow(evidence: Evidence): Note {
  const { headerLines, finding } = evidence;
  return {
    cause: 'skipped-real-row',
    message: `Line ${headerLines} of ${fileAndOthers(evidence)} is skipped as a header, but looks like data: ${shown(finding.examples[0]!.text)}. skip.header.line.count holds for every file of ${evidence.table.name}, whether it has a header or not.`,
  };
}

const CSV_ADVICE =
  'OpenCSVSerde heeds quotes, though it makes every column STRING; Upload Table heeds them and keeps the types.';

const WORDINGS: Record<FindingKind, (evidence: Evidence) => FileNote> = {
  'not-text': notText,
  'wrong-separator': wrongSeparator,
  'column-order': (evidence) => ({
    cause: 'column-order',
    message: `The header of ${fileAndOthers(evidence)} is ${shown(evidence.finding.examples[0]!.text)}, which has ${evidence.finding.detail!} in another place than ${evidence.table.name} does. Hive goes by position and not by name, so values land in the wrong columns. Declare a column for each field, in the file's order.`,
  }),
  'spaced-separator': spacedSeparator,
  header,
  'skipped-row': skippedRow,
  'quoted-line-break': (evidence) => ({
    cause: 'line-break-in-quotes',
    message: `${howMany(evidence, 'line')} ${agree(evidence, 'starts or ends', 'start or end')} inside quotes. ${firstExample(evidence)} Hive ends a row at every line break, even with OpenCSVSerde, so such a row is cut into pieces. Upload Table keeps it whole.`,
  }),
  'quoted-separator': (evidence) => ({
    cause: 'separator-in-quotes',
    message: `${howMany(evidence, 'line')} ${agree(evidence, 'has', 'have')} ${quoteText(evidence.finding.detail!)} inside quotes. ${firstExample(evidence)} ROW FORMAT DELIMITED cuts there too, so the later fields land in the wrong columns or become NULL. ${CSV_ADVICE}`,
    fix: switchToOpenCsv(evidence, evidence.finding.detail!),
  }),
  'quoted-values': (evidence) => ({
    cause: 'quoted-values',
    message: `The values in ${fileAndOthers(evidence)} are in quotes, as in ${shown(evidence.finding.examples[0]!.text)}. ROW FORMAT DELIMITED keeps the quotes in strings, and makes NULL of a quoted number. ${CSV_ADVICE}`,
    fix: switchToOpenCsv(evidence, evidence.finding.detail!),
  }),
  'not-utf8': (evidence) => ({
    cause: 'not-utf8',
    message: `${howMany(evidence, 'line')} ${agree(evidence, 'is', 'are')} not UTF-8, so some letters show as \ufffd. ${firstExample(evidence)} Name the file's encoding in the SerDe property serialization.encoding (Excel writes windows-1252 in Western languages), or use Upload Table.`,
    fix: setSerdeProperty(evidence, 'Read it as windows-1252', 'serialization.encoding', 'windows-1252'),
  }),
  'unreadable-line': (evidence) => ({
    cause: 'unreadable-line',
    message: `${howMany(evidence, 'line')} became ${agree(evidence, 'a row', 'rows')} of NULLs. ${firstExample(evidence)} It ${evidence.finding.detail!}.`,
  }),
  'blank-line': (evidence) => ({
    cause: 'blank-line',
    message: `${howMany(evidence, 'line')} ${agree(evidence, 'is', 'are')} empty. ${firstExample(evidence)} Hive makes a row of each line, so such a row has no values, and count(*) counts it.`,
  }),
  'too-few-fields': missingFields,
  'too-many-fields': extraFields,
  'missing-column': missingColumn,
  'unmatched-key': unmatchedKey,
  'respelled-key': (evidence) => ({
    cause: 'column-not-in-file',
    message: `${howMany(evidence, 'value')} of ${evidence.table.name}.${evidence.layout.columns[evidence.finding.column!]!.name} lost a field, whose key is spelt otherwise in the file. ${firstExample(evidence)} Name the struct's field as its key is named.`,
  }),
  'lost-backslash': lostBackslashes,
  unsigned: unsignedNumbers,
  'wrong-item-separator': (evidence) =>
    wrongPartSeparator(evidence, 'items', 'COLLECTION ITEMS', 'collection.delim'),
  'wrong-key-separator': (evidence) =>
    wrongPartSeparator(evidence, 'keys and values', 'MAP KEYS', 'mapkey.delim'),
  misfit: (evidence) => columnNote(evidence, 'text-became-null', 'became NULL', misfitReason),
  'impossible-time': (evidence) =>
    columnNote(
      evidence,
      'impossible-time',
      `became ${agree(evidence, 'another time', 'other times')}`,
      impossibleTimeReason,
    ),
  cut: (evidence) =>
    columnNote(evidence, 'value-cut', `${agree(evidence, 'was', 'were')} shortened`, cutReason),
};

/** The gravest first. */
export const KINDS_IN_ORDER = Object.keys(WORDINGS) as FindingKind[];

export function noteOf(evidence: Evidence): FileNote {
  const { kind } = evidence.finding;
  const note = WORDINGS[kind](evidence);
  return ['misfit', 'blank-line', 'too-few-fields'].includes(kind) ? withFooterAdvice(note, evidence) : note;
}
