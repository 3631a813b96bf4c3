import { Check, Copy, Download } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { SharedDocument } from '../../connection/sharing.ts';
import { fragmentOf, MAX_LINK_LENGTH } from '../../sharing/format/link.ts';
import { SHARE_EXTENSION } from '../../sharing/format/names.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { copyText } from '../../ui/clipboard.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { download } from '../../ui/download.ts';
import { countOf, formatBytes, formatCount } from '../../ui/format.ts';
import { notifyFailure } from '../../ui/notifications.ts';
import { TextField } from '../../ui/TextField.tsx';
import { useConnection } from '../workbench/connection.ts';
import { pageAddress } from './address.ts';
import { ContentList } from './ContentList.tsx';
import styles from './sharing.module.css';
import { usePackedShare } from './use-packed-share.ts';

/** Some mail and chat programs cut a link that is longer. */
const SAFE_LINK_LENGTH = 8000;

function frameFor({ title, kind }: SharedDocument, fragment: string): string {
  const frame = Object.assign(document.createElement('iframe'), {
    src: pageAddress('embed.html', fragment),
    title,
    width: '100%',
    height: kind === 'notebook' ? '720' : '480',
  });
  frame.setAttribute('loading', 'lazy');
  frame.setAttribute('style', 'border: 1px solid #8886');
  return frame.outerHTML;
}

interface CopyFieldProps {
  readonly label: string;
  readonly action: string;
  readonly placeholder: string;
  readonly value?: string;
  readonly isPrimary?: boolean;
}

function CopyField({ label, action, placeholder, value, isPrimary }: CopyFieldProps): ReactNode {
  const [copied, setCopied] = useState<string>();
  const isCopied = value !== undefined && copied === value;

  function copy(): void {
    try {
      copyText(value!);
      setCopied(value);
    } catch (error) {
      notifyFailure('It was not copied. Select it, and copy it by hand', error);
    }
  }

  return (
    <div className={styles.copyField}>
      <TextField
        label={label}
        isCode
        isReadOnly
        value={value ?? ''}
        placeholder={placeholder}
        onFocus={(event) => event.target.select()}
      />
      <Button
        variant={isPrimary ? 'primary' : 'secondary'}
        icon={isCopied ? Check : Copy}
        isDisabled={!value}
        onPress={copy}
      >
        {isCopied ? 'Copied' : action}
      </Button>
    </div>
  );
}

interface Props {
  readonly document: SharedDocument;
  readonly onClose: () => void;
}

export default function ShareDialog({ document, onClose }: Props): ReactNode {
  const { cluster } = useConnection();
  const [choices, setChoices] = useState<ReadonlyMap<string, boolean>>(new Map());
  const { contents, bytes, failure } = usePackedShare(document, choices);
  const fragment = useMemo(() => bytes && fragmentOf(bytes), [bytes]);
  const link = fragment && pageAddress('', fragment);
  const placeholder = bytes || failure ? 'Too large for a link' : 'Making the link…';
  const isOnThisComputer = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

  const actions = (
    <>
      <Button
        icon={Download}
        variant={bytes && !link ? 'primary' : 'secondary'}
        isDisabled={!bytes}
        onPress={() => download(document.title + SHARE_EXTENSION, new Blob([bytes as BlobPart]))}
      >
        Download as File
      </Button>
      <Button onPress={onClose}>Done</Button>
    </>
  );
  return (
    <Dialog title={`Share ${document.title}`} size="medium" actions={actions} onClose={onClose}>
      <CopyField
        label="Link"
        action="Copy Link"
        placeholder={placeholder}
        value={link}
        isPrimary={!bytes || Boolean(link)}
      />
      <p className={styles.aside}>
        All of it is in the link itself: no server sees it, and anyone who has the link can read it.
        {link && ` It has ${formatCount(link.length)} characters.`}
        {link && link.length > SAFE_LINK_LENGTH && ' If your mail or chat cuts it, send the file.'}
        {link && isOnThisComputer && ` It leads to ${location.host}, so on another computer, use the file.`}
      </p>
      {failure && (
        <Callout tone="error">
          {failure.headline}. {failure.explanation}
        </Callout>
      )}
      {bytes && !link && (
        <Callout tone="note">
          A link has at most {formatCount(MAX_LINK_LENGTH)} characters. Leave something out, or download the
          same as a file of {formatBytes(bytes.length)}. The reader drops that on Skep.
        </Callout>
      )}
      {contents?.hidesPassword && <Callout tone="note">A password in the text is shared as ***.</Callout>}
      {cluster && <Callout tone="note">The cluster’s address, login and tables stay out of it.</Callout>}
      <section className={styles.section}>
        <h3>
          What is inside
          {contents && <span className={styles.aside}> · {countOf(contents.items.length + 1, 'item')}</span>}
        </h3>
        <ContentList
          document={document}
          items={contents?.items ?? []}
          choices={choices}
          onChoose={(id, isIncluded) => setChoices(new Map(choices).set(id, isIncluded))}
        />
      </section>
      <CopyField
        label="Embed in a page"
        action="Copy HTML"
        placeholder={placeholder}
        value={fragment && frameFor(document, fragment)}
      />
    </Dialog>
  );
}
