/** Characters that cannot be typed in a field go by these spellings. */
const SPELLINGS = new Map([
  ['\t', '\\t'],
  ['\x01', '\\001'],
  ['\x02', '\\002'],
  ['\x03', '\\003'],
  [' ', 'space'],
]);

export const USUAL_DELIMITERS = [',', ';', '\\t', '|', ':', 'space', '\\001'];

export function spellDelimiter(delimiter: string): string {
  return SPELLINGS.get(delimiter) ?? delimiter;
}

export function delimiterOf(spelling: string): string {
  return [...SPELLINGS].find(([, known]) => known === spelling)?.[0] ?? spelling;
}
