import type { Program } from '../system/process.ts';
import { ADVICE, advise } from './advice.ts';

type Programs = Readonly<Record<string, Program>>;

/** The installed programs, but for those of `programs.ts`. A module loads when one of its programs is first used. */
const MODULES: [names: string, load: () => Promise<Programs>][] = [
  ['bash sh', async () => ({ bash: (await import('../bash/program.ts')).bash })],
  ['awk gawk mawk', async () => ({ awk: (await import('./awk/awk.ts')).awk })],
  ['sed', async () => ({ sed: (await import('./sed.ts')).sed })],
  ['grep egrep fgrep', async () => ({ grep: (await import('./grep.ts')).grep })],
  ['find', async () => ({ find: (await import('./find.ts')).find })],
  ['echo printf seq yes true false', async () => (await import('./printing.ts')).PRINTING],
  ['cat less more head tail tac rev nl tee wc split', async () => (await import('./lines.ts')).LINES],
  ['cut paste tr join column', async () => (await import('./fields.ts')).FIELDS],
  ['sort uniq comm shuf', async () => (await import('./sorting.ts')).SORTING],
  ['diff cmp', async () => (await import('./comparing.ts')).COMPARING],
  [
    'od xxd hexdump base64 md5sum sha1sum sha256sum iconv dos2unix unix2dos file',
    async () => (await import('./bytes.ts')).BYTES,
  ],
  ['bc expr', async () => (await import('./calculators.ts')).CALCULATORS],
  ['cp mv rm mkdir rmdir touch chmod chown mktemp truncate', async () => (await import('./files.ts')).FILES],
  ['ls du stat tree basename dirname realpath readlink', async () => (await import('./listing.ts')).LISTING],
  [
    'gzip gunzip zcat zgrep bunzip2 bzcat tar zip unzip',
    async () => (await import('./archives.ts')).ARCHIVES,
  ],
  [
    'env printenv xargs timeout nohup nice sudo su docker docker-compose ssh vi vim gedit emacs which',
    async () => (await import('./launchers.ts')).LAUNCHERS,
  ],
  [
    'date sleep whoami id hostname uname nproc clear tput',
    async () => (await import('./machine-facts.ts')).MACHINE_FACTS,
  ],
  [
    'python python2 python2.7 python3',
    async () => ({ python: (await import('../python/python.ts')).python }),
  ],
  ['yarn mapred', async () => ({ yarn: (await import('../hadoop/jar.ts')).yarn })],
  ['jps', async () => ({ jps: (await import('../hadoop/jps.ts')).jps })],
  ['jq rg fold expand unexpand strings', async () => ({ jq: (await import('./borrowed.ts')).borrowed })],
  [[...ADVICE.keys()].join(' '), async () => ({ advise })],
];

export const PROGRAM_NAMES = MODULES.flatMap(([names]) => names.split(' '));

/** A module that has only one program gives it for all its names. The first module that has a name wins. */
export function installedProgram(name: string): Promise<Program> | undefined {
  if (/^python3\.\d+$/.test(name)) return installedProgram('python3');
  if (!PROGRAM_NAMES.includes(name)) return undefined;
  const [, load] = MODULES.find(([names]) => names.split(' ').includes(name))!;
  return load().then((programs) => programs[name] ?? Object.values(programs)[0]!);
}
