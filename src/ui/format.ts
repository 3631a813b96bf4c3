/** Figures and times as the interface shows them. */

const COUNT = new Intl.NumberFormat('en-US');
const UNITS = ['B', 'kB', 'MB', 'GB', 'TB'];

export function formatCount(count: number): string {
  return COUNT.format(count);
}

/** `1 row`, `2,040 rows`. */
export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  const power = Math.min(Math.floor(Math.log10(bytes) / 3), UNITS.length - 1);
  return `${(bytes / 1000 ** power).toFixed(1)} ${UNITS[power]}`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1) return '<1 ms';
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(milliseconds < 10_000 ? 2 : 1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** `2024-03-09 14:05:31`, on the user's clock. Swedish is the locale that writes it so. */
export function formatDateTime(time: number): string {
  return new Date(time).toLocaleString('sv-SE');
}

export function formatTime(time: number): string {
  return new Date(time).toLocaleTimeString('sv-SE');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
