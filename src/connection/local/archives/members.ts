import { HiveError } from '../../../engine/errors.ts';
import { type Content, ContentWriter } from '../../../engine/file-system.ts';
import type { Staging } from '../../../engine/store.ts';

const MAX_UNPACKED_BYTES = 10e9;
const MAX_ENTRIES = 100_000;

/** What macOS adds to the archives that it makes. */
const CLUTTER = /(^|\/)(__MACOSX|\.DS_Store|\._[^/]*)(\/|$)/;

/** Without content, a folder. */
interface Member {
  readonly names: readonly string[];
  readonly content?: Content;
}

/** The files and folders of an archive, staged as they are read. */
export class Members {
  readonly all: Member[] = [];
  /** The names of symbolic links and the like, which HDFS cannot hold. */
  readonly skipped: string[] = [];
  readonly staging: Staging;
  #bytes = 0;

  constructor(staging: Staging) {
    this.staging = staging;
  }

  add(name: string, content?: Content): void {
    if (isWanted(name)) this.all.push({ names: namesIn(name), content });
    checkLimits(this.#bytes, this.all.length);
  }

  /** Stores what `produce` writes. */
  async stage(
    produce: (sink: WritableStream<Uint8Array>) => Promise<unknown>,
    onBytes?: (count: number) => void,
  ): Promise<Content> {
    const writer = new ContentWriter(this.staging);
    const write = (bytes: Uint8Array): Promise<void> => {
      checkLimits((this.#bytes += bytes.length), 0);
      onBytes?.(bytes.length);
      return writer.write(bytes);
    };
    await produce(new WritableStream({ write }));
    return writer.finish();
  }
}

export function isWanted(name: string): boolean {
  return !CLUTTER.test(name) && namesIn(name).length > 0;
}

export function checkLimits(bytes: number, entries: number): void {
  if (bytes <= MAX_UNPACKED_BYTES && entries <= MAX_ENTRIES) return;
  throw new HiveError('The archive is too large to unpack', {
    explanation: `Skep unpacks at most ${MAX_UNPACKED_BYTES / 1e9} GB and ${MAX_ENTRIES} files at a time.`,
  });
}

/** Some Windows programs write backslashes. No name leads out of the target folder. */
function namesIn(name: string): string[] {
  return name.split(/[/\\]/).filter((part) => part !== '' && part !== '.' && part !== '..');
}
