/** `a, b and c`, or the first few of a long list. */
export function enumerate(names: readonly string[]): string {
  if (names.length > 12) return `${names.slice(0, 10).join(', ')} and ${names.length - 10} more`;
  return names.length < 2 ? names.join('') : `${names.slice(0, -1).join(', ')} and ${names.at(-1)}`;
}

/** `1 file`, `2 files` */
export function counted(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}

/** A size as settings such as `512m` count it, with one decimal if it is small. */
export function megabytes(bytes: number): string {
  const count = Math.ceil((10 * bytes) / 2 ** 20) / 10;
  return `${count.toLocaleString('en', { maximumFractionDigits: count < 10 ? 1 : 0 })} MB`;
}
