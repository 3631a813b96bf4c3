import '../../browser/polyfills.ts';
import { expose, proxy } from 'comlink';
import { BashInterpreter } from '../../shell/bash/interpreter.ts';
import type { CommandLine, Machine, ShellState } from '../../shell/machine.ts';
import { type Disk, DISK_METHODS } from '../../shell/system/disk.ts';

const interpreter = new BashInterpreter();
let stop = new AbortController();

/** A signal cannot cross to a worker, so Ctrl+C comes as a call. */
const thread = {
  isComplete: (text: string) => interpreter.isComplete(text),
  commandNames: () => interpreter.commandNames(),
  interrupt: () => stop.abort(),
  run(line: CommandLine, state: ShellState, page: Machine): Promise<ShellState> {
    const machine: Machine = {
      // An async function cannot return a proxy, so the disk is made a plain object.
      disk: Object.fromEntries(DISK_METHODS.map((name) => [name, page.disk[name]])) as Disk,
      print: (stream, bytes) => page.print(stream, bytes),
      readTyped: (isSecret) => page.readTyped(isSecret),
      runProgram: (call, process) => page.runProgram(call, proxy(process)),
    };
    return interpreter.run(line, state, machine, (stop = new AbortController()).signal);
  },
};

export type InterpreterThread = typeof thread;

expose(thread);
