import { X } from 'lucide-react';
import { type FormEvent, type ReactNode, useEffect, useState } from 'react';
import { Dialog as AriaDialog, Form, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Button } from './Button.tsx';
import { Callout } from './Callout.tsx';
import styles from './Dialog.module.css';
import { messageOf } from './format.ts';
import { returnFocus } from './return-focus.ts';

interface OverlayProps {
  readonly size?: 'small' | 'medium' | 'large';
  readonly onClose: () => void;
  readonly children: ReactNode;
}

interface DialogProps extends OverlayProps {
  readonly title: string;
}

/** The scrim and the sheet on it. Like every dialog, it is open for as long as it is rendered. */
export function Sheet({
  label,
  size = 'small',
  onClose,
  children,
}: OverlayProps & { label?: string }): ReactNode {
  useEffect(() => returnFocus, []);
  return (
    <ModalOverlay isOpen isDismissable onOpenChange={onClose} className={styles.scrim}>
      <Modal className={styles.sheet} data-size={size}>
        <AriaDialog aria-label={label} className={styles.column}>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

function Title({ title, onClose }: Pick<DialogProps, 'title' | 'onClose'>): ReactNode {
  return (
    <div className={styles.header}>
      <Heading slot="title">{title}</Heading>
      <Button variant="quiet" size="small" icon={X} aria-label="Close" onPress={onClose} />
    </div>
  );
}

export function Dialog({
  title,
  actions,
  children,
  ...sheet
}: DialogProps & { actions?: ReactNode }): ReactNode {
  return (
    <Sheet {...sheet}>
      <Title title={title} onClose={sheet.onClose} />
      <div className={styles.body}>{children}</div>
      {actions && <div className={styles.footer}>{actions}</div>}
    </Sheet>
  );
}

interface FormDialogProps extends DialogProps {
  readonly submitLabel: string;
  readonly isDanger?: boolean;
  readonly isSubmitDisabled?: boolean;
  /** The dialog closes when this succeeds. If it throws, the dialog stays and shows why. */
  readonly onSubmit: () => Promise<unknown> | void;
}

/** A dialog that asks for something, or for a confirmation. */
export function FormDialog({
  title,
  submitLabel,
  isDanger,
  isSubmitDisabled,
  onSubmit,
  children,
  ...sheet
}: FormDialogProps): ReactNode {
  const [isPending, setPending] = useState(false);
  const [failure, setFailure] = useState<string>();

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (isPending) return;
    setPending(true);
    try {
      await onSubmit();
      sheet.onClose();
    } catch (error) {
      setFailure(messageOf(error));
    }
    setPending(false);
  }

  return (
    <Sheet {...sheet}>
      <Title title={title} onClose={sheet.onClose} />
      <Form className={styles.column} onSubmit={submit}>
        <div className={styles.body}>
          {children}
          {failure && <Callout tone="error">{failure}</Callout>}
        </div>
        <div className={styles.footer}>
          <Button onPress={sheet.onClose}>Cancel</Button>
          <Button
            type="submit"
            variant={isDanger ? 'danger' : 'primary'}
            isPending={isPending}
            isDisabled={isSubmitDisabled}
          >
            {submitLabel}
          </Button>
        </div>
      </Form>
    </Sheet>
  );
}
