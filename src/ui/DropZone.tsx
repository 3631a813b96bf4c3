import { Upload } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { DropZone as AriaDropZone, type DropItem, FileTrigger, useDrop } from 'react-aria-components';
import { Button } from './Button.tsx';
import styles from './DropZone.module.css';
import { notifyFailure } from './notifications.ts';

export interface PickedFile {
  /** The file's name, after those of the folders it was picked with: `data/2024/a.csv`. */
  readonly path: string;
  readonly file: File;
}

/** Without a file, an empty folder. */
export type PickedEntry = Pick<PickedFile, 'path'> & Partial<PickedFile>;

/** `onTree` is for those who store what is dropped, and so want its empty folders too. */
type Receiver =
  | { readonly onFiles: (files: PickedFile[]) => void }
  | { readonly onTree: (entries: PickedEntry[], place?: string) => void };

type DropProps = { readonly label: string } & Receiver;

async function entriesIn(
  items: Iterable<DropItem> | AsyncIterable<DropItem>,
  folder = '',
): Promise<PickedEntry[]> {
  const found: PickedEntry[][] = [];
  for await (const item of items) {
    if (item.kind === 'text') continue;
    const path = folder + item.name;
    const entries =
      item.kind === 'file'
        ? [{ path, file: await item.getFile() }]
        : await entriesIn(item.getEntries(), `${path}/`);
    found.push(entries.length > 0 ? entries : [{ path }]);
  }
  return found.flat();
}

export function isPickedFile(entry: PickedEntry): entry is PickedFile {
  return entry.file !== undefined;
}

function handOver(entries: PickedEntry[], receiver: Receiver, place?: string): void {
  if ('onTree' in receiver) {
    if (entries.length > 0) receiver.onTree(entries, place);
  } else if (entries.some(isPickedFile)) receiver.onFiles(entries.filter(isPickedFile));
}

async function deliver(items: DropItem[], receiver: Receiver, place?: string): Promise<void> {
  try {
    handOver(await entriesIn(items), receiver, place);
  } catch (error) {
    notifyFailure('The dropped files could not be read', error);
  }
}

/** A box to drop files and folders on, with a Browse button. */
export function DropZone({
  label,
  allowsFolders,
  ...receiver
}: DropProps & { allowsFolders?: boolean }): ReactNode {
  const pick = (files: FileList | null): void =>
    handOver(
      Array.from(files ?? [], (file) => ({ path: file.webkitRelativePath || file.name, file })),
      receiver,
    );
  return (
    <AriaDropZone aria-label={label} className={styles.zone} onDrop={({ items }) => deliver(items, receiver)}>
      <Upload className={styles.icon} />
      <p>{label}</p>
      <div className={styles.buttons}>
        <FileTrigger allowsMultiple onSelect={pick}>
          <Button>Browse</Button>
        </FileTrigger>
        {allowsFolders && (
          <FileTrigger acceptDirectory onSelect={pick}>
            <Button variant="quiet">Choose a folder</Button>
          </FileTrigger>
        )}
      </div>
    </AriaDropZone>
  );
}

type DropAreaProps = DropProps & {
  /** For a panel whose parts are places of their own, such as the folders of a list. */
  readonly places?: {
    readonly at: (element: Element) => string | undefined;
    readonly label: (place: string) => string;
  };
  readonly children: ReactNode;
};

/** Makes a whole panel take files. It shows its label only while they hover over it. */
export function DropArea({ label, places, children, ...receiver }: DropAreaProps): ReactNode {
  // React Aria's own drop zone would take the focus at every click inside it.
  const ref = useRef<HTMLDivElement>(null);
  const [hovered, setHovered] = useState<string>();
  function placeAt({ x, y }: { x: number; y: number }): string | undefined {
    const { left, top } = ref.current!.getBoundingClientRect();
    const element = document.elementFromPoint(left + x, top + y);
    return element ? places?.at(element) : undefined;
  }
  const { dropProps, isDropTarget } = useDrop({
    ref,
    getDropOperation: () => 'copy',
    onDropEnter: (event) => setHovered(placeAt(event)),
    onDropMove: (event) => setHovered(placeAt(event)),
    onDrop: (event) => deliver(event.items, receiver, placeAt(event)),
  });
  return (
    <div {...dropProps} ref={ref} className={styles.area}>
      {children}
      {isDropTarget && (
        <div className={styles.veil} data-see-through={places && true}>
          <p>
            <Upload className={styles.icon} />
            {hovered === undefined ? label : places?.label(hovered)}
          </p>
        </div>
      )}
    </div>
  );
}
