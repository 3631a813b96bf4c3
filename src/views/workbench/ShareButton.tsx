import { Share2 } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useMemo, useState } from 'react';
import type { SharedDocument } from '../../connection/sharing.ts';
import { Button, type ButtonProps } from '../../ui/Button.tsx';
import { useCommands } from './commands.ts';

const ShareDialog = lazy(() => import('../sharing/ShareDialog.tsx'));

interface Props extends Pick<ButtonProps, 'size' | 'variant' | 'className'> {
  /** Gives the worksheet or notebook as it is now. It is called when the dialog opens. */
  readonly document: () => SharedDocument;
}

/** The Share button, with its dialog and its command. */
export function ShareButton({ document, ...look }: Props): ReactNode {
  const [shared, setShared] = useState<SharedDocument>();
  useCommands(
    useMemo(
      () => [{ name: 'share', label: 'Share by link', icon: Share2, perform: () => setShared(document()) }],
      [document],
    ),
  );
  return (
    <>
      <Button {...look} icon={Share2} onPress={() => setShared(document())}>
        Share
      </Button>
      <Suspense>{shared && <ShareDialog document={shared} onClose={() => setShared(undefined)} />}</Suspense>
    </>
  );
}
