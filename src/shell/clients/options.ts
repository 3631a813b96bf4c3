import { HiveError } from '../../engine/errors.ts';
import { type Display, withDisplaySetting } from './display.ts';

export interface Login {
  readonly url?: string;
  readonly user?: string;
  readonly password?: string;
  /** `-p` stands alone. */
  readonly asksPassword?: boolean;
}

/** The command line of `beeline` and `hive`. Each takes the other's flags, as in Hive 3. */
export interface ClientOptions {
  login: Login;
  /** From `-e`. */
  readonly queries: string[];
  file?: string;
  readonly initFiles: string[];
  /** As SET takes them: `hivevar:day=Mon`. */
  readonly assignments: string[];
  database?: string;
  display: Display;
  help?: boolean;
  version?: boolean;
}

export const CLIENT_HELP = `  -e QUERY                 run these statements and exit
  -f FILE                  run this script and exit
  -i FILE                  run this script first
  -u URL                   connect to jdbc:hive2://HOST:PORT/DATABASE
  -n USER, -p PASSWORD     log in as this user
  --database NAME          start in this database
  --hivevar NAME=VALUE     give \${NAME} a value (also -d, --define)
  --hiveconf KEY=VALUE     set a setting
  --outputformat=FORMAT    table, vertical, csv2, tsv2, dsv, csv or tsv
  --showHeader=BOOLEAN     whether column names are printed
  --force                  carry on after a statement fails
  -S, --silent             print only rows, notes and errors
  -v, --verbose            print each statement before it runs
  --version                print the version of Hive
`;

type ValueOption = (options: ClientOptions, value: string) => unknown;

const defineVariable: ValueOption = ({ assignments }, value) =>
  assignments.push(`hivevar:${assignment(value)}`);

const VALUE_OPTIONS = new Map<string, ValueOption>([
  ['e', ({ queries }, value) => queries.push(value)],
  ['f', (options, value) => (options.file = value)],
  ['i', ({ initFiles }, value) => initFiles.push(value)],
  ['u', (options, url) => (options.login = { ...options.login, url })],
  ['n', (options, user) => (options.login = { ...options.login, user })],
  ['p', (options, password) => (options.login = { ...options.login, password })],
  ['database', (options, value) => (options.database = value)],
  ['hiveconf', ({ assignments }, value) => assignments.push(assignment(value))],
  ['hivevar', defineVariable],
  ['define', defineVariable],
  // To Beeline, -d names the JDBC driver.
  ['d', (options, value) => value.endsWith('HiveDriver') || defineVariable(options, value)],
]);

const SHORT_FLAGS = new Map([
  ['S', 'silent'],
  ['v', 'verbose'],
]);

function assignment(text: string): string {
  if (/^[^=\s]+=/.test(text)) return text;
  throw new HiveError(`Expected NAME=VALUE, but got ${text}`);
}

export function parseClientOptions(args: readonly string[], display: Display): ClientOptions {
  const options: ClientOptions = { login: {}, queries: [], initFiles: [], assignments: [], display };
  const words = [...args];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [, name, attached] = /^--?(\w+)(?:=(.*))?$/s.exec(word) ?? [];
    if (name === undefined) {
      throw new HiveError(`Unrecognized argument: ${word}`, {
        explanation: /^[–—]/.test(word)
          ? `Type a plain hyphen in place of ${word[0]}.`
          : 'Put a query in quotes after -e, and a script after -f.',
      });
    }
    const apply = VALUE_OPTIONS.get(name);
    const following = words[0]?.startsWith('-') === false ? words[0] : undefined;
    if (/^(h|H|help)$/.test(name)) options.help = true;
    else if (name === 'version') options.version = true;
    else if (name === 'p' && attached === undefined && following === undefined)
      options.login = { ...options.login, asksPassword: true };
    else if (apply) apply(options, attached ?? words.shift() ?? missingValue(word));
    else {
      const value = attached ?? (following === undefined || SHORT_FLAGS.has(name) ? 'true' : words.shift()!);
      options.display = withDisplaySetting(options.display, SHORT_FLAGS.get(name) ?? name, value);
    }
  }
  if (options.file !== undefined && options.queries.length > 0)
    throw new HiveError("The '-e' and '-f' options cannot be specified simultaneously");
  return options;
}

function missingValue(option: string): never {
  throw new HiveError(`Missing argument for option: ${option.replace(/^-+/, '')}`);
}
