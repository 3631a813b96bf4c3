import { type SerdeKind, serdeKindOf } from '../../formats/registry.ts';
import { OPEN_CSV_SERDE } from '../../formats/storage-formats.ts';
import { hasDecimalCommas } from '../../formats/sniffer/delimiter.ts';
import { quoteText } from '../../syntax/quote.ts';
import type { Fix } from '../../types/error.ts';
import { counted } from '../../types/wording.ts';
import type { Note } from '../note.ts';
import { agree, type Evidence, fileAndOthers, firstExample, howMany, shown } from './evidence.ts';
import { setSerde, setSerdeProperty } from './fixes.ts';
import { isMiscut } from './root-causes.ts';

const MULTI_DELIMIT_SERDE = 'org.apache.hadoop.hive.serde2.MultiDelimitSerDe';
const REGEX_SERDE = 'org.apache.hadoop.hive.serde2.RegexSerDe';

const SEPARATOR_NAMES = new Map([
  [',', 'commas'],
  ['\t', 'tabs'],
  [';', 'semicolons'],
  [' ', 'spaces'],
]);

function fieldCount(evidence: Evidence, comparison: string): string {
  const { table, layout } = evidence;
  return `${howMany(evidence, 'line')} ${agree(evidence, 'has', 'have')} ${comparison} fields than the ${counted(layout.columns.length, 'column')} of ${table.name}`;
}

/** Every line has the wrong number of fields, and no common delimiter would do better. */
function miscutLines(evidence: Evidence): Note | undefined {
  const { finding, rows, layout } = evidence;
  if (!isMiscut(finding) || finding.count !== rows) return undefined;
  const { text } = finding.examples[0]!;
  if (/\S {2,}\S/.test(text)) {
    const pattern = `\\s*${layout.columns.map(() => '(\\S+)').join('\\s+')}\\s*`;
    return {
      cause: 'wrong-delimiter',
      message: `The fields in ${fileAndOthers(evidence)} are lined up with runs of spaces, as in ${shown(text)}, but the table cuts at each ${quoteText(finding.detail!)}. RegexSerDe can take a run for one gap.`,
      fix: setSerde(evidence, REGEX_SERDE, [['input.regex', pattern]]),
    };
  }
  return {
    cause: 'wrong-delimiter',
    message: `The lines of ${fileAndOthers(evidence)}, such as ${shown(text)}, do not hold the table's delimiter, ${quoteText(finding.detail!)}. So each lands whole in the first column of ${evidence.table.name}, and the others are NULL. Is it the right file, and the right delimiter?`,
  };
}

export function missingFields(evidence: Evidence): Note {
  return (
    miscutLines(evidence) ?? {
      cause: 'missing-fields',
      message: `${fieldCount(evidence, 'fewer')}, so the last columns are NULL there. ${firstExample(evidence)}`,
    }
  );
}

export function extraFields(evidence: Evidence): Note {
  const miscut = miscutLines(evidence);
  if (miscut) return miscut;
  const separator = evidence.finding.detail!;
  const { text } = evidence.finding.examples[0]!;
  const note = (advice: string, fix?: Fix): Note => ({
    cause: 'extra-fields',
    message: `${fieldCount(evidence, 'more')}, and Hive drops the rest. ${firstExample(evidence)} ${advice}`,
    fix,
  });
  if (serdeKindOf(evidence.serde) === 'delimited' && !evidence.layout.properties.has('escape.delim')) {
    if (text.includes(`\\${separator}`)) {
      return note(
        `A backslash stands before ${quoteText(separator)}, which Hive heeds only with ESCAPED BY '\\\\'.`,
        setSerdeProperty(evidence, 'Heed backslashes', 'escape.delim', '\\'),
      );
    }
    const fields = text.split(separator);
    if (fields.some((field) => /^'[^']*$/.test(field)) && fields.some((field) => /^[^']*'$/.test(field))) {
      return note(
        `It has ${quoteText(separator)} inside single quotes, which only OpenCSVSerde can heed.`,
        setSerde(evidence, OPEN_CSV_SERDE, [
          ['separatorChar', separator],
          ['quoteChar', "'"],
        ]),
      );
    }
  }
  return note(
    `Either a column is not declared, or a value holds ${quoteText(separator)} and pushes the later ones along.`,
  );
}

function delimiterAdvice(declared: string | undefined, kind: SerdeKind): string {
  if (kind === 'csv') return `OpenCSVSerde cuts them at ${quoteText(declared ?? ',')}`;
  if (declared === undefined)
    return "without ROW FORMAT DELIMITED FIELDS TERMINATED BY, Hive cuts them at '\\001'";
  const hint =
    declared === 't' || declared === '/t'
      ? " (a tab is written '\\t')"
      : declared.length > 1 && kind === 'delimited'
        ? ' (of which Hive uses the first character alone)'
        : '';
  return `the table is declared with ${quoteText(declared)}${hint}`;
}

export function wrongSeparator(evidence: Evidence): Note {
  const separator = evidence.finding.detail!;
  const kind = serdeKindOf(evidence.serde);
  const key = kind === 'csv' ? 'separatorChar' : 'field.delim';
  const name = SEPARATOR_NAMES.get(separator) ?? quoteText(separator);
  const { text } = evidence.finding.examples[0]!;
  const outcome = hasDecimalCommas([text], separator)
    ? '; the commas are decimal ones'
    : ', and most are NULL';
  const remedy =
    separator.length > 1
      ? 'A delimiter of several characters needs MultiDelimitSerDe.'
      : `The delimiter should be ${quoteText(separator)}.`;
  return {
    cause: 'wrong-delimiter',
    message: `The fields in ${fileAndOthers(evidence)} are separated by ${name}, as in ${shown(text)}, but ${delimiterAdvice(evidence.layout.properties.get(key), kind)}. So they do not land in the columns of ${evidence.table.name}${outcome}. ${remedy}`,
    fix:
      separator.length > 1
        ? setSerde(evidence, MULTI_DELIMIT_SERDE, [['field.delim', separator]])
        : setSerdeProperty(evidence, `Split at ${name}`, key, separator),
  };
}

export function wrongPartSeparator(evidence: Evidence, parts: string, clause: string, key: string): Note {
  const { column, detail, examples } = evidence.finding;
  const separator = quoteText(detail!);
  return {
    cause: 'wrong-delimiter',
    message: `In ${fileAndOthers(evidence)}, ${separator} stands between the ${parts} of ${evidence.layout.columns[column!]!.name}, as in ${shown(examples[0]!.text)}. Hive does not cut there unless the table has ${clause} TERMINATED BY ${separator}.`,
    fix: setSerdeProperty(evidence, `Split ${parts} at ${separator}`, key, detail!),
  };
}

export function spacedSeparator(evidence: Evidence): Note {
  return {
    cause: 'space-after-delimiter',
    message: `A space follows each delimiter in ${fileAndOthers(evidence)}, as in ${shown(evidence.finding.examples[0]!.text)}. Hive keeps it, so strings start with a space and match nothing, and whole numbers become NULL.`,
    fix: setSerde(evidence, MULTI_DELIMIT_SERDE, [['field.delim', `${evidence.finding.detail!} `]]),
  };
}
