import type { ReactNode } from 'react';
import { KEPT_DAYS, openShare } from '../../browser/shares/library.ts';
import type { LocalConnection } from '../../connection/connection.ts';
import { failureOf } from '../../connection/failure.ts';
import { HiveError } from '../../engine/errors.ts';
import { Button } from '../../ui/Button.tsx';
import { notify } from '../../ui/notifications.ts';
import { pageAddress, shareInAddress } from './address.ts';
import { FailurePage } from './FailurePage.tsx';
import { followLink, REOPENED_KEY } from './open-share.ts';
import { ShareBar } from './ShareBar.tsx';
import { SHARED_DOCUMENT, shelve } from './shelved-documents.ts';

/** What the shell shows above its views, and the workspace that they use. */
export interface EnteredShare {
  readonly title: string;
  readonly connection: LocalConnection;
  readonly bar: ReactNode;
}

export async function enterShare(): Promise<EnteredShare> {
  const id = shareInAddress()!;
  const found = await openShare(id);
  if (!found) {
    throw new HiveError('This shared workspace is not in this browser', {
      explanation: `This address works only in the browser that opened the link, until that has not been used for ${KEPT_DAYS} days. Open the link itself, which the Share button gives.`,
    });
  }
  const { connection, opened } = found;
  const { title } = opened.document;
  // After Start Over, the workspace is new.
  await shelve(connection, SHARED_DOCUMENT, opened.document);
  if (sessionStorage.getItem(REOPENED_KEY) === id)
    notify({
      tone: 'note',
      title: 'You have opened this before',
      detail: 'It is as you left it. Start Over brings back what was sent.',
    });
  sessionStorage.removeItem(REOPENED_KEY);
  return { title, connection, bar: <ShareBar id={id} title={title} /> };
}

export { followLink };

export function failurePageFor(error: unknown): ReactNode {
  const action = (
    <Button onPress={() => location.assign(pageAddress('', ''))}>Go to Your Own Workspace</Button>
  );
  return <FailurePage failure={failureOf(error)} action={action} />;
}

/** The workbench does not start in another page's frame, which could trick its user into pressing Execute. */
export function framedPage(): ReactNode {
  const failure = {
    headline: 'Skep does not open inside another page',
    explanation: 'To put an example on a page, press Share in Skep and copy the HTML under Embed in a page.',
  };
  const action = (
    <a href={location.href} target="_blank" rel="noreferrer">
      Open it in a new tab
    </a>
  );
  return <FailurePage failure={failure} action={action} />;
}
