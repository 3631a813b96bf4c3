import { allFunctions } from '../functions/registry.ts';
import type { CallNode } from '../syntax/tree/query.ts';
import type { HiveError, HiveErrorDetails } from '../types/error.ts';
import type { Analysis } from './analysis.ts';
import { suggesting } from './suggestions.ts';

/** Functions of other databases, and Hive's own that take the same arguments. */
const RENAMED = new Map([
  ['now', 'current_timestamp'],
  ['getdate', 'current_timestamp'],
  ['sysdate', 'current_timestamp'],
  ['curdate', 'current_date'],
  ['today', 'current_date'],
  ['ifnull', 'nvl'],
  ['iif', 'if'],
  ['len', 'length'],
  ['mean', 'avg'],
  ['average', 'avg'],
  ['random', 'rand'],
  ['array_agg', 'collect_list'],
  ['array_length', 'size'],
  ['unnest', 'explode'],
  ['charindex', 'locate'],
]);

const JOIN_TEXTS = "concat_ws(',', collect_list(x)) joins the texts of a group.";
const READ_TIME = "from_unixtime(unix_timestamp(text, 'MM/dd/yyyy')) reads a date or time in any pattern.";
const WRITE_TIME = "date_format(date, 'yyyy-MM') writes a date in any pattern.";

const ALTERNATIVES = new Map([
  ['group_concat', JOIN_TEXTS],
  ['string_agg', JOIN_TEXTS],
  ['listagg', JOIN_TEXTS],
  ['str_to_date', READ_TIME],
  ['to_timestamp', READ_TIME],
  ['to_char', WRITE_TIME],
  ['strftime', WRITE_TIME],
  ['dayname', "date_format(date, 'EEEE') gives the name of the day."],
  ['monthname', "date_format(date, 'MMMM') gives the name of the month."],
  ['date_trunc', "trunc(date, 'MM') gives the first day of the month."],
  ['convert', 'CAST(value AS type) converts a value.'],
  ['median', 'percentile_approx(x, 0.5) gives the median.'],
  ['approx_distinct', 'count(DISTINCT x) gives the exact number.'],
  ['left', 'substr(text, 1, n) gives the first n characters.'],
  ['right', 'substr(text, -n) gives the last n characters.'],
]);

export function unknownFunction({ name }: CallNode, analysis: Analysis): HiveError {
  const { text, span } = name;
  const refuse = (details: HiveErrorDetails): HiveError =>
    analysis.error(`Invalid function ${name.written}`, { code: 10011, span, ...details });
  const javaClass = analysis.context.catalog.findJavaFunction?.(text);
  if (javaClass) {
    return refuse({
      explanation: `${text} is the Java class ${javaClass}, and Skep cannot run Java. A macro may do its job: CREATE TEMPORARY MACRO.`,
    });
  }
  if (text.startsWith('ds_')) {
    return refuse({
      explanation: `Skep lacks ${text}, as it does all of Hive 4's sketch functions. count(DISTINCT x) and percentile_approx(x, p) answer the same questions.`,
    });
  }
  if (/^st_(geomfrom)?geohash$/.test(text))
    return refuse({ explanation: `Skep lacks ${text}. st_bin also numbers the squares of a grid.` });
  const problem = `Hive has no function ${text}.`;
  const renamed = RENAMED.get(text);
  if (renamed) {
    return refuse({
      explanation: `${problem} It calls that ${renamed}.`,
      fix: { kind: 'edit', label: `Use ${renamed}`, span, text: renamed },
    });
  }
  const alternative = ALTERNATIVES.get(text);
  if (alternative) return refuse({ explanation: `${problem} ${alternative}` });
  const names = allFunctions
    .flatMap((each) => [each.name, ...(each.aliases ?? [])])
    .filter((each) => !each.includes(' '));
  return refuse(suggesting(name, names, problem, 'SHOW FUNCTIONS lists them all.'));
}
