import { type ComponentProps, type ReactNode, useState } from 'react';
import { Button } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { messageOf } from '../../../ui/format.ts';
import { Tabs } from '../../../ui/Tabs.tsx';
import { Bar, ToolbarSpacer } from '../../../ui/Toolbar.tsx';
import { scriptOf, StatementPreview } from '../StatementPreview.tsx';
import shared from '../tables.module.css';
import styles from './forms.module.css';

interface FormPageProps {
  readonly title: string;
  /** Shown beside the title. */
  readonly aside?: ReactNode;
  readonly tabs: ComponentProps<typeof Tabs>['tabs'];
  readonly submitLabel: string;
  /** Throws while the form is not complete. */
  readonly write: () => string | readonly string[];
  /** If it rejects, the page shows why. */
  readonly onSubmit: (statements: readonly string[]) => Promise<void>;
  /** Shown above the HiveQL. */
  readonly notice?: ReactNode;
  readonly onCancel: () => void;
  /** The fields above the tabs. */
  readonly children: ReactNode;
}

/** A table's form, beside the HiveQL that it will run. */
export function FormPage({
  title,
  aside,
  tabs,
  submitLabel,
  write,
  onSubmit,
  notice,
  onCancel,
  children,
}: FormPageProps): ReactNode {
  const [isPending, setPending] = useState(false);
  const [failure, setFailure] = useState<string>();
  const script = scriptOf(write);

  async function submit(): Promise<void> {
    setPending(true);
    setFailure(undefined);
    await onSubmit(script.statements ?? []).catch((error: unknown) => setFailure(messageOf(error)));
    setPending(false);
  }

  return (
    <div className={shared.page}>
      <Bar className={shared.titleBar}>
        <h2>{title}</h2>
        {aside}
        <ToolbarSpacer />
        <Button onPress={onCancel}>Cancel</Button>
        <Button variant="primary" isDisabled={!script.statements} isPending={isPending} onPress={submit}>
          {submitLabel}
        </Button>
      </Bar>
      <div className={styles.halves}>
        <div className={shared.page}>
          <div className={styles.top}>{children}</div>
          <Tabs
            label={title}
            className={shared.fill}
            tabs={tabs.map((tab) => ({ ...tab, content: <div className={shared.sheet}>{tab.content}</div> }))}
          />
        </div>
        <div className={styles.outcome}>
          {failure && <Callout tone="error">{failure}</Callout>}
          {notice}
          <StatementPreview script={script} />
        </div>
      </div>
    </div>
  );
}
