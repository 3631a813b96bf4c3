import { fail } from '../system/failure.ts';
import { parseOptions } from '../system/options.ts';
import type { Process } from '../system/process.ts';
import { Collector, type Output } from '../system/streams.ts';
import { byteString, bytesOf } from '../system/text.ts';
import { parseSedScript, type SedCommand } from './sed-script.ts';

interface Script {
  readonly commands: readonly SedCommand[];
  readonly isQuiet: boolean;
  readonly end: string;
  readonly written: ReadonlyMap<string, Output>;
}

function applies(command: SedCommand, line: string, number: number, isLast: boolean): boolean {
  const { from, to, start } = command;
  if (!from || !to) return from?.(line, number, isLast, 0) ?? true;
  if (start === undefined && !from(line, number, isLast, 0)) return false;
  command.start ??= number;
  if ((start !== undefined || command.isCounted) && to(line, number, isLast, command.start))
    command.start = undefined;
  // `n` and `N` may have carried it past a numbered end.
  return !(
    start !== undefined &&
    command.isCounted &&
    number - 1 >= start &&
    to(line, number - 1, false, start)
  );
}

function unambiguous(line: string): string {
  const letters = new Map(Array.from('\\\x07\b\f\n\r\t\v', (character, at) => [character, '\\abfnrtv'[at]!]));
  const shown = Array.from(byteString(bytesOf(line)), (byte) =>
    /[ -[\]-~]/.test(byte)
      ? byte
      : `\\${letters.get(byte) ?? byte.charCodeAt(0).toString(8).padStart(3, '0')}`,
  );
  return `${shown.reduce((text, next) => (text.length - text.lastIndexOf('\n') - 1 + next.length > 69 ? `${text}\\\n` : text) + next, '')}$`;
}

/** Edits the files as one stream. Gives an exit code if the script quits. */
async function edit(
  process: Process,
  { commands, isQuiet, end, written }: Script,
  paths: readonly string[],
  output: Output,
): Promise<number | undefined> {
  async function* read(): AsyncGenerator<[lines: string[], isOpen: boolean], undefined> {
    for (const path of paths) {
      const input = await process
        .open(path)
        .catch((error: Error) => process.complain(`can't read ${error.message}`, 2));
      if (input) for await (const lines of input.lines(end)) yield [lines, input.endsWithinLine];
    }
  }
  const batches = read();
  let ahead = (await batches.next()).value;
  let [lines, index, isOpen] = [[] as string[], 0, false];
  let [space, hold, number, text, appended, owesEnd, hasReplaced] = ['', '', 0, '', '', false, false];
  const isLast = (): boolean => index === lines.length && !ahead;
  const flush = (): Promise<void> => output.write(text).then(() => void (text = ''));
  async function refill(): Promise<void> {
    await flush();
    [[lines, isOpen], index, ahead] = [ahead!, 0, (await batches.next()).value];
  }
  /** A last line that had no end gets one only if more follows. */
  function print(line: string, isSpace = false): void {
    text += (owesEnd ? end : '') + line;
    owesEnd = isSpace && isOpen;
    if (!owesEnd) text += end;
  }
  function finishLine(prints: boolean): void {
    if (prints) print(space, true);
    if (appended) print(appended.replace(/\n$/, ''));
    appended = '';
  }
  for (let restarts = false; restarts || !isLast(); ) {
    if (!restarts) {
      if (index === lines.length) await refill();
      [space, hasReplaced] = [lines[index++]!, false];
      number++;
    }
    restarts = false;
    let prints = !isQuiet;
    for (let at = 0; at < commands.length; ) {
      const command = commands[at++]!;
      const { name } = command;
      if (applies(command, space, number, isLast()) === command.isNegated) {
        if (name === '{') at = command.target!;
      } else if (command.edit) {
        const changed = command.edit(space);
        if (changed === undefined) continue;
        [space, hasReplaced] = [changed, hasReplaced || name === 's'];
        if (command.prints) print(space, true);
        if (command.text) await written.get(command.text)!.write(space + end);
      } else if ('btT'.includes(name)) {
        if (name === 'b' || hasReplaced === (name === 't')) at = command.target!;
        if (name !== 'b') hasReplaced = false;
        await process.checkpoint();
      } else if (name === 'n' || name === 'N') {
        if (isLast()) break;
        finishLine(name === 'n' && !isQuiet);
        if (index === lines.length) await refill();
        space = (name === 'N' ? space + end : '') + lines[index++]!;
        number++;
      } else if ('cdD'.includes(name)) {
        if (name === 'c' && (command.start === undefined || command.isNegated)) print(command.text!);
        restarts = name === 'D' && space.includes(end);
        if (restarts) space = space.slice(space.indexOf(end) + 1);
        if (restarts) await process.checkpoint();
        prints = false;
        break;
      } else if (name === 'q' || name === 'Q') {
        if (name === 'q') finishLine(prints);
        return flush().then(() => Number(command.text));
      } else if (name === 'p') print(space, true);
      else if (name === 'P') print(space.split(end)[0]!);
      else if (name === 'l') print(unambiguous(space));
      else if (name === '=') print(String(number));
      else if (name === 'i') print(command.text!);
      else if (name === 'a') appended += `${command.text}\n`;
      else if (name === 'r') appended += await process.files.readText(command.text!).catch(() => '');
      else if (name === 'w') await written.get(command.text!)!.write(space + end);
      else if (name === 'g' || name === 'G') space = (name === 'G' ? space + end : '') + hold;
      else if (name === 'h' || name === 'H') hold = (name === 'H' ? hold + end : '') + space;
      else if (name === 'x') [space, hold] = [hold, space];
      else if (name === 'z') space = '';
    }
    finishLine(prints);
  }
  return flush().then(() => undefined);
}

export async function sed(process: Process): Promise<number> {
  const { files } = process;
  const options = parseOptions(
    process.args,
    'n|quiet|silent e|expression= f|file= E|r|regexp-extended i|in-place? s|separate z|null-data u|unbuffered',
  );
  const { operands } = options;
  // Handouts written on macOS have `sed -i ''`.
  if (options.has('i') && operands[0] === '') operands.shift();
  const parts: string[] = [];
  for (const [flag, value] of options.given)
    if (flag === 'e' || flag === 'f') parts.push(flag === 'e' ? value : await files.readText(value));
  const commands = parseSedScript(
    parts.length > 0 ? parts.join('\n') : (operands.shift() ?? fail('no script was given')),
    options.has('E') ? 'extended' : 'basic',
  );
  const written = new Map<string, Output>();
  for (const { name, text } of commands)
    if (text && 'sw'.includes(name)) written.set(text, await files.create(text));
  const script = { commands, isQuiet: options.has('n'), end: options.has('z') ? '\0' : '\n', written };
  if (options.has('i') && operands.length === 0) fail('no input files');
  for (const paths of options.has('i', 's')
    ? operands.map((path) => [path])
    : [operands.length > 0 ? operands : ['-']]) {
    const path = paths[0]!;
    const result =
      options.has('i') && (await files.stat(path))?.kind === 'file' ? new Collector() : undefined;
    const exitCode = await edit(process, script, paths, result ?? process.stdout);
    if (result && options.value('i')) await files.transfer('copy', path, path + options.value('i'));
    if (result) await files.write(path, result.blob());
    if (exitCode !== undefined) return exitCode;
  }
  return process.exitCode;
}
