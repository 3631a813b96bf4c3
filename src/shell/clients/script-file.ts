/** Statements, and the file that they were read from. */
export interface Script {
  readonly text: string;
  readonly path?: string;
}

/** PowerShell's `>` and Notepad's "Unicode" write UTF-16, with a byte order mark. */
export function decodeScript(bytes: Uint8Array): string {
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
}

export function placeIn({ text, path }: Script, offset: number): string {
  return `line ${text.slice(0, offset).split('\n').length} of ${path}`;
}
