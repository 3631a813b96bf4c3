import { SquareCode } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Scope } from '../../../connection/scope.ts';
import { Button } from '../../../ui/Button.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { messageOf } from '../../../ui/format.ts';
import { openInWorksheet } from '../../workbench/worksheet-requests.ts';
import { useOutput } from '../output.ts';
import styles from './pivot.module.css';

interface Props {
  readonly title: string;
  /** Where the query ran. */
  readonly scope: Scope;
  /** Throws if there is no such HiveQL. */
  readonly write: () => string;
  readonly onClose: () => void;
}

function attempt(write: () => string): { text?: string; reason?: string } {
  try {
    return { text: `${write()};\n` };
  } catch (error) {
    return { reason: messageOf(error) };
  }
}

export function HiveqlDialog({ title, scope, write, onClose }: Props): ReactNode {
  const { text, reason } = attempt(write);
  function open(): void {
    onClose();
    useOutput.setState({ tab: 'results' });
    openInWorksheet({ title, text: text!, ...scope });
  }
  const action = text && (
    <Button variant="primary" icon={SquareCode} autoFocus onPress={open}>
      Open in worksheet
    </Button>
  );
  return (
    <Dialog title="This pivot in HiveQL" size="large" onClose={onClose} actions={action}>
      {text ? (
        <>
          <p>
            Hive has no PIVOT, so each column is a CASE. A value that comes into the data later needs a new
            one.
          </p>
          <pre className={styles.hiveql} role="group" aria-label="HiveQL" tabIndex={0}>
            {text}
          </pre>
        </>
      ) : (
        <p>{reason}</p>
      )}
    </Dialog>
  );
}
