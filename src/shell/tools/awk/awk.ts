import { fail } from '../../system/failure.ts';
import { parseOptions } from '../../system/options.ts';
import type { Process } from '../../system/process.ts';
import { Machine } from './machine.ts';
import { parseAwk } from './parser.ts';
import { Runtime } from './runtime.ts';
import { Compiler } from './statements.ts';

export async function awk(process: Process): Promise<void> {
  process.troubleCode = 2;
  const options = parseOptions(process.args, 'F|field-separator= v|assign= f|file=', { stopAtOperand: true });
  const { operands } = options;
  const sources = options.has('f')
    ? await Promise.all(options.all('f').map((path) => process.files.readText(path)))
    : [operands.shift() ?? fail('no program was given')];
  const runtime = new Runtime(process, operands);
  for (const [flag, value] of options.given)
    if (flag !== 'f' && !runtime.assign(flag === 'F' ? `FS=${value}` : value))
      fail(`\`${value}' is not in \`var=value' form`);
  const machine = new Machine(runtime);
  new Compiler(machine, parseAwk(sources.join('\n'))).compile();
  await machine.run().finally(() => runtime.closeAll());
}
