const TOKEN = /"(?:[^"\\]|\\.)*"|\[\s*\]|\{\s*\}|[[\]{},:]|[^"[\]{},:]+/gs;
const DEEPEST_INDENT = 40;

/** JSON, or a complex value as Hive prints it, with one item on each line. Numbers are not read, so they lose no digit. */
export function indentNested(text: string): string {
  let depth = 0;
  const newLine = (): string => `\n${'  '.repeat(Math.min(Math.max(depth, 0), DEEPEST_INDENT))}`;
  return text.replace(TOKEN, (token) => {
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth--;
    else if (token !== ',') return token === ':' ? ': ' : token.trim();
    return token === ']' || token === '}' ? newLine() + token : token + newLine();
  });
}

export function isNestedJson(text: string): boolean {
  try {
    return /^\s*[[{]/.test(text) && JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}
