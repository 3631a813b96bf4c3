// Which language a Zeppelin paragraph is in.

/** `%jdbc(hive)`, `%spark.sql`, or in early notes `%hive(default)`. The script may follow on the same line. */
const DIRECTIVE = /^\s*%(\w+(?:\.\w+)*)(?:\(([^)\n]*)\))?[ \t]*\n?/;

const MARKDOWN = /^(?:md|markdown)(?:\.|$)/;
const SQL = /^(?:(?:jdbc[._])?hive\w*|jdbc|sql|(?:spark|livy|jdbc)\d*\.sql)(?:\.|$)/;
/** Other databases that `%jdbc(prefix)` may name. Any other prefix is taken for a Hive. */
const OTHER_DATABASE = /\b(?:mysql|mariadb|psql|postgres\w*|phoenix|oracle|presto|trino|redshift|tajo)\b/i;

/** In a paragraph that names no interpreter, in a note that names no default. */
const STARTS_AS_SQL =
  /^(?:\s|--[^\n]*\n)*(?:select|with|show|desc(?:ribe)?|create|drop|alter|insert|load|use|set|explain|msck)\s/i;

const HDFS_COMMAND = /^(?:hdfs\s+dfs|hadoop\s+d?fs)\s+(-[\w\s./:=,@*+-]+)$/;

export interface Script {
  /** As the note names it, without `%`. */
  readonly interpreter: string;
  readonly language: 'markdown' | 'hiveql' | 'other';
  readonly text: string;
}

/** `hdfs dfs -ls /` is `dfs -ls /;` in HiveQL. Nothing unless every line is such a command, in plain words. */
function asDfsStatements(script: string): string | undefined {
  const lines = script.split('\n').map((line) => {
    const command = line.trim();
    if (command === '' || command.startsWith('#')) return command.replace(/^# ?/, '-- ');
    return HDFS_COMMAND.test(command) && !/\s--/.test(command)
      ? command.replace(HDFS_COMMAND, 'dfs $1;')
      : undefined;
  });
  return lines.includes(undefined) ? undefined : lines.join('\n');
}

/** `editorLanguage` is what Zeppelin's editor took the paragraph for, by the default interpreter of its day. */
export function scriptOf(paragraph: string, defaultInterpreter?: string, editorLanguage?: string): Script {
  const [directive = '', named, properties = ''] = DIRECTIVE.exec(paragraph) ?? [];
  const text = paragraph
    .slice(directive.length)
    .replace(/^\s*\n/, '')
    .trimEnd();
  // The editor's word is often left over from another paragraph, so SQL is known by its start too.
  const guess = STARTS_AS_SQL.test(text) ? 'sql' : (editorLanguage ?? 'default');
  const interpreter = named ?? defaultInterpreter ?? guess;
  const name = interpreter.toLowerCase();
  if (MARKDOWN.test(name)) return { interpreter, language: 'markdown', text };
  if (SQL.test(name) && OTHER_DATABASE.test(properties))
    return { interpreter: `${interpreter}(${properties})`, language: 'other', text };
  if (SQL.test(name)) return { interpreter, language: 'hiveql', text };
  const statements = name === 'sh' ? asDfsStatements(text) : undefined;
  return { interpreter, language: statements === undefined ? 'other' : 'hiveql', text: statements ?? text };
}
