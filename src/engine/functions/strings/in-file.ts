import { BOOLEAN } from '../../types/type.ts';
import { scalar } from '../define.ts';
import { ArgumentError } from '../definition.ts';
import { constant, text, WRONG_ARGUMENTS } from '../parameters.ts';

export const inFile = scalar({
  usage: 'in_file(text, path)',
  description:
    'Whether the text is a whole line of a file: one that ADD FILE has named, or one on the local disk.',
  example: ["in_file('bee', NULL)", 'NULL'],
  takes: [text, constant(text)],
  bind([, given], { linesOf }) {
    const path = given!.constant as string | null;
    const lines = path === null ? new Set() : linesOf?.(path);
    if (!lines) throw new ArgumentError(WRONG_ARGUMENTS, `${path} does not exist`, 1);
    return { returns: BOOLEAN, body: (value: string) => lines.has(value) };
  },
});
