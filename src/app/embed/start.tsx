import { ExternalLink, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { connectToShare } from '../../browser/shares/connect.ts';
import { failureOf } from '../../connection/failure.ts';
import { readFragment } from '../../sharing/format/link.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Toasts } from '../../ui/Toasts.tsx';
import { hasLinkInAddress, pageAddress } from '../../views/sharing/address.ts';
import { FailurePage } from '../../views/sharing/FailurePage.tsx';
import { HOMES, SHARED_DOCUMENT, shelve } from '../../views/sharing/shelved-documents.ts';
import { useNavigation } from '../../views/workbench/navigation.ts';
import { ErrorBoundary } from '../ErrorBoundary.tsx';
import { show } from '../page.tsx';
import { StatusBanner } from '../StatusBanner.tsx';
import styles from './embed.module.css';

const fragment = location.hash;

// There are no other views to go to, and a reload needs the link.
addEventListener('hashchange', () =>
  hasLinkInAddress() ? location.reload() : history.replaceState(null, '', fragment),
);

function Actions(): ReactNode {
  return (
    <>
      <IconButton icon={RotateCcw} label="Start Over" onPress={() => location.reload()} />{' '}
      <a className={styles.open} href={pageAddress('', fragment)} target="_blank" rel="noreferrer">
        Open in Skep
        <ExternalLink />
      </a>
    </>
  );
}

async function start(): Promise<void> {
  const source = { bytes: readFragment(fragment).bytes, carrier: 'link' as const };
  const { connection, opened } = await connectToShare('embedded', { source, isInMemory: true });
  const { kind, title } = opened.document;
  // Whatever the address says, the document is in sight.
  const stayInView = (): void => useNavigation.setState({ route: { view: HOMES[kind].view, path: '' } });
  stayInView();
  addEventListener('hashchange', stayInView);
  const Embedded =
    kind === 'worksheet'
      ? (await import('../../views/query/EmbeddedWorksheet.tsx')).EmbeddedWorksheet
      : (await import('../../views/query/notebooks/EmbeddedNotebook.tsx')).EmbeddedNotebook;
  await shelve(connection, SHARED_DOCUMENT, opened.document);
  document.title = `${title} · Skep`;
  show(
    <main className={styles.page} aria-label={title}>
      <StatusBanner />
      <ErrorBoundary>
        <Embedded aside={<Actions />} />
      </ErrorBoundary>
      <Toasts />
    </main>,
    connection,
  );
}

start().catch((error: unknown) => show(<FailurePage failure={failureOf(error)} />));
