import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, File } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import type { LocalConnection } from '../../../connection/connection.ts';
import type { FileStatus } from '../../../engine/file-system.ts';
import { IconButton } from '../../../ui/Button.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { formatCount } from '../../../ui/format.ts';
import { Loading } from '../../../ui/Progress.tsx';
import { SegmentedControl } from '../../../ui/SegmentedControl.tsx';
import { Toolbar, ToolbarSpacer } from '../../../ui/Toolbar.tsx';
import { useLive } from '../../workbench/use-live.ts';
import { hexDump, pageCount, readPage } from './pages.ts';
import shared from '../FilesView.module.css';
import styles from './viewer.module.css';

const MODES = [
  { value: 'text', label: 'Text' },
  { value: 'bytes', label: 'Bytes' },
] as const;

/** All but tab, line feed and the return before one. */
const CONTROL_CHARACTER = /([\x00-\x08\x0b\x0c\x0e-\x1f]|\r(?!\n))/;

export function PagedBytes({ file: { path, size } }: { readonly file: FileStatus }): ReactNode {
  const [index, setIndex] = useState(0);
  const [chosenMode, setMode] = useState<(typeof MODES)[number]['value']>();
  const read = useCallback(
    ({ files }: LocalConnection) => readPage((start, end) => files.read(path, start, end), size, index),
    [path, size, index],
  );
  const { value: page } = useLive(read, 'files');
  if (size === 0) {
    return (
      <EmptyState icon={File} title="This file is empty">
        Press Edit to type or paste into it.
      </EmptyState>
    );
  }
  const last = pageCount(size) - 1;
  const mode = chosenMode ?? (page?.bytes.includes(0) ? 'bytes' : 'text');
  return (
    <>
      <Toolbar label="Pages">
        <IconButton
          icon={ChevronFirst}
          label="First page"
          isDisabled={index === 0}
          onPress={() => setIndex(0)}
        />
        <IconButton
          icon={ChevronLeft}
          label="Previous page"
          isDisabled={index === 0}
          onPress={() => setIndex(index - 1)}
        />
        <span className={shared.muted}>
          Page {formatCount(index + 1)} of {formatCount(last + 1)}
        </span>
        <IconButton
          icon={ChevronRight}
          label="Next page"
          isDisabled={index === last}
          onPress={() => setIndex(index + 1)}
        />
        <IconButton
          icon={ChevronLast}
          label="Last page"
          isDisabled={index === last}
          onPress={() => setIndex(last)}
        />
        <ToolbarSpacer />
        <SegmentedControl label="Show as" options={MODES} value={mode} onChange={setMode} />
      </Toolbar>
      {page ? (
        <pre key={index} className={styles.page} role="region" aria-label="File contents" tabIndex={0}>
          {mode === 'bytes' ? hexDump(page) : withControlsShown(new TextDecoder().decode(page.bytes))}
        </pre>
      ) : (
        <Loading />
      )}
    </>
  );
}

/** Hive's default delimiters are control characters, which would be invisible: `^A` is `\001`. */
function withControlsShown(text: string): ReactNode[] {
  return text
    .split(CONTROL_CHARACTER)
    .map((part, index) =>
      index % 2 === 0 ? part : <mark key={index}>^{String.fromCharCode(part.charCodeAt(0) + 64)}</mark>,
    );
}
