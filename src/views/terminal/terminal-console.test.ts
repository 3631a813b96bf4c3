import xterm from '@xterm/xterm';
import { expect, it } from 'vitest';
import { completeWord } from '../../shell/console.ts';
import { TerminalConsole } from './terminal-console.ts';

const [LEFT, UP, DOWN, HOME, ERASE] = ['\x1b[D', '\x1b[A', '\x1b[B', '\x01', '\x7f'];

/** Types at a prompt on a screen ten columns wide, and gives the line and the screen. */
async function type(...keys: string[]) {
  const terminal = new xterm.Terminal({ cols: 10, rows: 4, convertEol: true });
  const console = new TerminalConsole(terminal, { lines: async () => ['old', 'a long old line'], add() {} });
  const complete = async (text: string) => completeWord(text, /\S*$/, ['apple', 'apply', 'dir/']);
  const reading = console.readLine({ text: '$ ', history: 'test', complete });
  for (const key of [...keys, '\r']) terminal.input(key);
  const line = await reading;
  await console.print('');
  const { active } = terminal.buffer;
  const rows = Array.from({ length: active.length }, (_, row) =>
    active.getLine(row)!.translateToString(true).trimEnd(),
  );
  return { line, screen: rows.join('\n').trimEnd() };
}

it.each([
  [['abcdefghijkl', HOME, 'X'], 'Xabcdefghijkl', '$ Xabcdefg\nhijkl'],
  [['abcdefgh', 'i', ERASE, ERASE], 'abcdefg', '$ abcdefg'],
  [['a日本語です', LEFT, LEFT, LEFT, ERASE], 'a日語です', '$ a日語で\nす'],
  [['a😀', ERASE], 'a', '$ a'],
  [['new', UP, UP], 'old', '$ old'],
  [['new', UP, DOWN], 'new', '$ new'],
  [['\x12', 'o', 'l', '\x12'], 'old', '$ old'],
  [['one two', '\x17'], 'one ', '$ one'],
  [['d', '\t'], 'dir/', '$ dir/'],
  [['a', '\t', '\t'], 'appl', 'apple\napply\n$ appl'],
  [['a\tb\x07'], 'a\tb', '$ a b'],
])('edits %j', async (keys, line, screen) => {
  expect(await type(...keys)).toEqual({ line, screen });
});
