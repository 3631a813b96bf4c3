export const BLOCK_SIZE = 128 << 20;

/** The size that the simulated cluster claims. The real limit is the room that its host has. */
export const CAPACITY = 100 * 2 ** 30;

/** With `-h`, as Hadoop shortens it: `512`, `4 K`, `1.2 M`. */
export function sizeText(bytes: number, isShort: boolean): string {
  if (!isShort || bytes < 1024) return String(bytes);
  let power = 1;
  while (Number((bytes / 1024 ** power).toFixed(1)) >= 1024) power++;
  const scaled = bytes / 1024 ** power;
  return `${Number.isInteger(scaled) ? scaled : scaled.toFixed(1)} ${'KMGTP'[power - 1]}`;
}

/** `2024-03-01 09:30:00`, in UTC. */
export function timeText(milliseconds: number): string {
  return new Date(milliseconds).toISOString().slice(0, 19).replace('T', ' ');
}

export function widest(texts: readonly string[], least = 0): number {
  return texts.reduce((width, { length }) => Math.max(width, length), least);
}
