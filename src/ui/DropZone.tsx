import { Upload } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { DropZone as AriaDropZone, type DropItem, FileTrigger, useDrop } from 'react-aria-components';
import { Button } from './Button.tsx';
import styles from './DropZone.module.css';
import { notifyFailure } from './notifications.ts';

export interface PickedFile {
  /** The file's name, after those of the folders it was picked with: `data/2024/a.csv`. */
  readonly path: string;
  readonly file: File;
}

interface DropProps {
  readonly label: string;
  readonly onFiles: (files: PickedFile[]) => void;
}

async function filesIn(
  items: Iterable<DropItem> | AsyncIterable<DropItem>,
  folder = '',
): Promise<PickedFile[]> {
  const found: PickedFile[][] = [];
  for await (const item of items) {
    if (item.kind === 'file') found.push([{ path: folder + item.name, file: await item.getFile() }]);
    if (item.kind === 'directory') found.push(await filesIn(item.getEntries(), `${folder}${item.name}/`));
  }
  return found.flat();
}

async function deliver(items: DropItem[], onFiles: DropProps['onFiles']): Promise<void> {
  try {
    const files = await filesIn(items);
    if (files.length > 0) onFiles(files);
  } catch (error) {
    notifyFailure('The dropped files could not be read', error);
  }
}

/** A box to drop files and folders on, with a Browse button. */
export function DropZone({
  label,
  onFiles,
  allowsFolders,
}: DropProps & { allowsFolders?: boolean }): ReactNode {
  const pick = (files: FileList | null): void =>
    onFiles(Array.from(files ?? [], (file) => ({ path: file.webkitRelativePath || file.name, file })));
  return (
    <AriaDropZone aria-label={label} className={styles.zone} onDrop={({ items }) => deliver(items, onFiles)}>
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

/** Makes a whole panel take files. It shows its label only while they hover over it. */
export function DropArea({ label, onFiles, children }: DropProps & { children: ReactNode }): ReactNode {
  // React Aria's own drop zone would take the focus at every click inside it.
  const ref = useRef<HTMLDivElement>(null);
  const { dropProps, isDropTarget } = useDrop({
    ref,
    getDropOperation: () => 'copy',
    onDrop: ({ items }) => deliver(items, onFiles),
  });
  return (
    <div {...dropProps} ref={ref} className={styles.area}>
      {children}
      {isDropTarget && (
        <div className={styles.veil}>
          <Upload className={styles.icon} />
          {label}
        </div>
      )}
    </div>
  );
}
