import { formatTime, parseTime } from '../system/dates.ts';
import { fail } from '../system/failure.ts';
import { parseOptions } from '../system/options.ts';
import type { Process, Program } from '../system/process.ts';

const ISO_FORMATS: Record<string, string> = {
  '': '%F',
  d: '%F',
  h: '%FT%H%:z',
  m: '%FT%R%:z',
  s: '%FT%T%:z',
};
const CAPABILITIES: Record<string, string> = {
  setaf: '\x1b[3_m',
  setab: '\x1b[4_m',
  bold: '\x1b[1m',
  smul: '\x1b[4m',
  sgr0: '\x1b[m',
  cols: '80\n',
  colors: '8\n',
};

export function millisecondsOf(duration: string): number {
  const [, number, unit = ''] =
    /^(\d*\.?\d+)([smhd]?)$/.exec(duration) ?? fail(`invalid time interval '${duration}'`);
  return Math.min(Number(number) * 1000 * ({ m: 60, h: 3600, d: 86_400 }[unit] ?? 1), 2 ** 31 - 1);
}

function printing(
  flags: string,
  line: (process: Process, has: (flag: string) => boolean) => string,
): Program {
  return (process) => {
    const options = parseOptions(process.args, flags);
    return process.stdout.write(`${line(process, (flag) => options.has(flag))}\n`);
  };
}

const userOf = ({ environment }: Process): string => environment.get('USER') ?? 'nobody';

export const MACHINE_FACTS: Record<string, Program> = {
  date({ args, environment, stdout }) {
    const options = parseOptions(args, 'd|date= u|utc I|iso-8601? R|rfc-email');
    const zone = options.has('u') ? undefined : environment.get('TZ');
    const [typed] = options.operands;
    if (typed !== undefined && !typed.startsWith('+')) fail(`invalid date '${typed}'`);
    const format =
      typed?.slice(1) ??
      (options.has('I')
        ? ISO_FORMATS[options.value('I')!.slice(0, 1)]
        : options.has('R')
          ? '%a, %d %b %Y %T %z'
          : '%a %b %e %T %Z %Y');
    const time = options.has('d') ? parseTime(options.value('d')!, Date.now(), zone) : Date.now();
    return stdout.write(
      `${formatTime(format ?? fail(`Skep does not support -I${options.value('I')}`), time, zone)}\n`,
    );
  },
  async sleep({ args, launch, checkpoint }) {
    const end =
      Date.now() +
      (args.length > 0 ? args : fail('missing operand')).reduce((sum, word) => sum + millisecondsOf(word), 0);
    await launch.system.disk.flushed();
    while (Date.now() < end) {
      await new Promise((resolve) => setTimeout(resolve, Math.min(end - Date.now(), 50)));
      await checkpoint();
    }
  },
  whoami: printing('', userOf),
  id: printing('u g n', (process, has) =>
    has('n')
      ? userOf(process)
      : has('u') || has('g')
        ? '1000'
        : `uid=1000(${userOf(process)}) gid=1000(${userOf(process)})`,
  ),
  hostname: printing('f s i|I', (_, has) => (has('i') ? '127.0.0.1' : 'skep')),
  uname: printing('a s n m', (_, has) =>
    has('a') ? 'Linux skep (simulated) x86_64' : has('n') ? 'skep' : has('m') ? 'x86_64' : 'Linux',
  ),
  nproc: printing('', () => '1'),
  clear: ({ stdout }) => stdout.write('\x1b[H\x1b[2J\x1b[3J'),
  tput: ({ args: [name = '', number = ''], stdout }) =>
    stdout.write((CAPABILITIES[name] ?? fail(`Skep does not support ${name}`)).replace('_', number)),
};
