import { CopyPlus, LogOut, RotateCcw, Share2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { KEPT_DAYS, removeShare, resetShare } from '../../browser/shares/library.ts';
import { Button } from '../../ui/Button.tsx';
import { Checkbox } from '../../ui/Checkbox.tsx';
import { FormDialog } from '../../ui/Dialog.tsx';
import { useConnection } from '../workbench/connection.ts';
import bar from '../workbench/workspace-bar.module.css';
import { pageAddress } from './address.ts';
import { KeepDialog } from './KeepDialog.tsx';

export function ShareBar({ id, title }: { readonly id: string; readonly title: string }): ReactNode {
  const connection = useConnection();
  const [dialog, setDialog] = useState<'keep' | 'reset' | 'leave'>();
  const [isDeleted, setDeleted] = useState(false);
  const close = (): void => setDialog(undefined);

  async function startOver(): Promise<void> {
    await connection.close();
    await resetShare(id);
    location.reload();
  }

  async function leave(): Promise<void> {
    if (isDeleted) await connection.close().then(() => removeShare(id));
    location.assign(pageAddress('', '#/query'));
  }

  return (
    <section aria-label="Shared workspace" className={bar.bar}>
      <Share2 />
      <strong>Shared: {title}</strong>
      <span className={bar.aside} data-ends-line>
        This is a workspace of its own. Your other work is untouched.
      </span>
      <Button size="small" icon={CopyPlus} onPress={() => setDialog('keep')}>
        Keep a Copy
      </Button>
      <Button size="small" icon={RotateCcw} onPress={() => setDialog('reset')}>
        Start Over
      </Button>
      <Button size="small" icon={LogOut} onPress={() => setDialog('leave')}>
        Leave
      </Button>
      {dialog === 'keep' && <KeepDialog onClose={close} />}
      {dialog === 'reset' && (
        <FormDialog
          title="Start over?"
          submitLabel="Start Over"
          isDanger
          onSubmit={startOver}
          onClose={close}
        >
          <p>
            All that you have changed here is deleted, and it is again as it was sent. This cannot be undone.
          </p>
        </FormDialog>
      )}
      {dialog === 'leave' && (
        <FormDialog
          title="Go to your own workspace?"
          submitLabel="Leave"
          isDanger={isDeleted}
          onSubmit={leave}
          onClose={close}
        >
          <p>
            The link leads back here, with your changes, for {KEPT_DAYS} days. To have them for good, keep a
            copy first.
          </p>
          <Checkbox isSelected={isDeleted} onChange={setDeleted}>
            Delete this workspace now
          </Checkbox>
        </FormDialog>
      )}
    </section>
  );
}
