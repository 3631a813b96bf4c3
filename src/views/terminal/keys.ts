export type Action =
  | 'enter'
  | 'complete'
  | 'interrupt'
  | 'end-of-input'
  | 'clear'
  | 'left'
  | 'right'
  | 'word-left'
  | 'word-right'
  | 'home'
  | 'end'
  | 'older'
  | 'newer'
  | 'search'
  | 'erase'
  | 'delete'
  | 'erase-word'
  | 'erase-to-start'
  | 'erase-to-end';

/** A key, or a stretch of text without a line break. */
export type Key = Action | { readonly text: string };

/** What a terminal sends for the keys that readline knows. */
const SEQUENCES: Record<Action, readonly string[]> = {
  enter: ['\r'],
  complete: ['\t'],
  interrupt: ['\x03'],
  'end-of-input': ['\x04'],
  clear: ['\x0c'],
  left: ['\x1b[D', '\x1bOD', '\x02'],
  right: ['\x1b[C', '\x1bOC', '\x06'],
  'word-left': ['\x1b[1;5D', '\x1b[1;3D', '\x1bb'],
  'word-right': ['\x1b[1;5C', '\x1b[1;3C', '\x1bf'],
  home: ['\x1b[H', '\x1bOH', '\x01'],
  end: ['\x1b[F', '\x1bOF', '\x05'],
  older: ['\x1b[A', '\x1bOA', '\x10'],
  newer: ['\x1b[B', '\x1bOB', '\x0e'],
  search: ['\x12'],
  erase: ['\x7f', '\b'],
  delete: ['\x1b[3~'],
  'erase-word': ['\x17', '\x1b\x7f'],
  'erase-to-start': ['\x15'],
  'erase-to-end': ['\x0b'],
};

const ACTIONS = new Map(
  Object.entries(SEQUENCES).flatMap(([action, sequences]) =>
    sequences.map((sequence) => [sequence, action as Action]),
  ),
);

/** A key press comes alone. Anything longer is a paste, in which a tab is a tab and other controls are dropped. */
export function keysOf(data: string): Key[] {
  const action = ACTIONS.get(data);
  if (action) return [action];
  if (data.startsWith('\x1b')) return [];
  return data
    .split(/\r\n?|\n/)
    .flatMap((line): Key[] => ['enter', { text: line.replace(/(?!\t)\p{Cc}/gu, '') }])
    .slice(1);
}
