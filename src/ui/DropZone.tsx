import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { DropZone as AriaDropZone, type DropItem, FileTrigger } from 'react-aria-components';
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

function Target({
  label,
  onFiles,
  ...props
}: DropProps & { className?: string; children: ReactNode }): ReactNode {
  async function drop(items: DropItem[]): Promise<void> {
    try {
      const files = await filesIn(items);
      if (files.length > 0) onFiles(files);
    } catch (error) {
      notifyFailure('The dropped files could not be read', error);
    }
  }
  return <AriaDropZone {...props} aria-label={label} onDrop={({ items }) => drop(items)} />;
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
    <Target label={label} onFiles={onFiles} className={styles.zone}>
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
    </Target>
  );
}

/** Makes a whole panel take files. It shows its label only while they hover over it. */
export function DropArea({ children, ...props }: DropProps & { children: ReactNode }): ReactNode {
  return (
    <Target {...props} className={styles.area}>
      {children}
      <div className={styles.veil}>
        <Upload className={styles.icon} />
        {props.label}
      </div>
    </Target>
  );
}
