import { HiveError } from '../../engine/errors.ts';

const OUTPUT_FORMATS = ['table', 'vertical', 'csv2', 'tsv2', 'dsv', 'csv', 'tsv'] as const;

/** `plain` is the `hive` command's own: tabs between the cells, and nothing around them. */
export type OutputFormat = (typeof OUTPUT_FORMATS)[number] | 'plain';

/** Beeline's variables, under the names that `!set` lists. */
export const BEELINE_DISPLAY = {
  delimiterfordsv: '|',
  force: false,
  headerinterval: 100,
  incremental: true,
  incrementalbufferrows: 1000,
  maxcolumnwidth: 50,
  maxwidth: 80,
  nullemptystring: false,
  outputformat: 'table' as OutputFormat,
  showdbinprompt: false,
  showelapsedtime: true,
  showheader: true,
  silent: false,
  truncatetable: false,
  verbose: false,
};

export type Display = Readonly<typeof BEELINE_DISPLAY>;

/** Scripts set these, and they change nothing here. */
const IGNORED =
  /^(autocommit|autosave|color|fastconnect|isolation|maxheight|maxhistoryrows|shownestederrs|showwarnings)$/;

export function withDisplaySetting(display: Display, name: string, text: string): Display {
  const key = name.toLowerCase();
  if (IGNORED.test(key)) return display;
  if (!Object.hasOwn(display, key)) throw new HiveError(`Unrecognized option: ${name}`);
  return { ...display, [key]: valueOf(key as keyof Display, text) };
}

function valueOf(key: keyof Display, text: string): string | number | boolean {
  const refuse = (expected: string): never => {
    throw new HiveError(`${key} must be ${expected}, not "${text}"`);
  };
  const lower = text.toLowerCase();
  if (key === 'outputformat')
    return OUTPUT_FORMATS.find((format) => format === lower) ?? refuse(`one of ${OUTPUT_FORMATS.join(', ')}`);
  switch (typeof BEELINE_DISPLAY[key]) {
    case 'boolean':
      return (
        /^(true|on|yes|1)$/.test(lower) || (!/^(false|off|no|0)$/.test(lower) && refuse('true or false'))
      );
    case 'number':
      return /^\d+$/.test(text) ? Number(text) : refuse('a whole number');
    default:
      return text.length === 1 ? text : refuse('one character');
  }
}
