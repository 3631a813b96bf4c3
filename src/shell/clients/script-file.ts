/** Statements, and the file that they were read from. */
export interface Script {
  readonly text: string;
  readonly path?: string;
}

export function placeIn({ text, path }: Script, offset: number): string {
  return `line ${text.slice(0, offset).split('\n').length} of ${path}`;
}
