import { type BashOptions, type Command, defineCommand } from 'just-bash/browser';

/** A pipe or a file that a command reads is held whole, as one string. */
export const MAX_PIPE_BYTES = 500 << 20;

/** With no `network`, just-bash has no command that reaches one. */
export const BASH_OPTIONS = {
  // It would replace `Function` in the whole thread, and the engine compiles its queries with that.
  defenseInDepth: false,
  // The defaults are too low for a table's worth of lines.
  executionLimits: {
    maxStringLength: MAX_PIPE_BYTES,
    maxOutputSize: 4 * MAX_PIPE_BYTES,
    maxInputBytes: 4 * MAX_PIPE_BYTES,
    maxLiveBytes: 4 * MAX_PIPE_BYTES,
    maxCommandCount: 1e8,
    maxLoopIterations: 1e7,
    maxAwkIterations: 1e9,
    maxSedIterations: 1e9,
    maxArrayElements: 1e8,
    maxWorkUnits: 1e12,
    maxExecutionTimeMs: 2 ** 31 - 1,
  },
} satisfies BashOptions;

const ABSENT: [names: string, reason: string][] = [
  [
    'python python2 python3 perl ruby Rscript',
    'Skep cannot run this language. Its shell has awk, sed, grep and bash scripts.',
  ],
  ['java javac yarn spark-shell spark-submit pyspark pig sqoop', 'Skep cannot run Java programs.'],
  [
    'wget curl ssh scp git',
    'This terminal has no network. Download the file in your browser, and drop it here.',
  ],
  [
    'vi vim nano gedit emacs',
    "There is no editor here. Use Files View, or write the file with cat > FILE <<'EOF'.",
  ],
  ['unzip', 'Unpack the file in Files View, which also shows this disk.'],
  ['tar', 'Skep cannot read or write tar files. Unpack it on your computer, and drop the files here.'],
  ['su', 'To act as another user, write sudo -u NAME COMMAND, or export HADOOP_USER_NAME=NAME.'],
  ['jps', "There are no Java processes to list. Skep's HDFS and Hive are always running."],
  [
    'dos2unix',
    "Hive reads lines that end in CRLF as they are. To change a file, write sed -i 's/\\r$//' FILE.",
  ],
];

/** Programs that handouts use and Skep lacks. Each says why. */
export function absentCommands(): Command[] {
  return ABSENT.flatMap(([names, reason]) =>
    names
      .split(' ')
      .map((name) =>
        defineCommand(name, async () => ({ stdout: '', stderr: `${name}: ${reason}\n`, exitCode: 127 })),
      ),
  );
}
