/** Text as an id or a part of a file name: its letters and digits, with hyphens between the words. */
export function slugOf(text: string): string {
  const words =
    text
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return Array.from(words.join('-')).slice(0, 60).join('');
}
