import { SquareCode } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/Button.tsx';
import { messageOf } from '../../ui/format.ts';
import { openInWorksheet } from '../workbench/worksheet-requests.ts';
import styles from './tables.module.css';

/** The statements of a form, or what it still lacks. */
export type Script =
  | { readonly statements: readonly string[]; readonly lack?: undefined }
  | { readonly statements?: undefined; readonly lack: string };

export function scriptOf(write: () => string | readonly string[]): Script {
  try {
    return { statements: [write()].flat() };
  } catch (error) {
    return { lack: messageOf(error) };
  }
}

export function StatementPreview({ script }: { readonly script: Script }): ReactNode {
  const text = script.statements?.map((statement) => `${statement};\n`).join('');
  return (
    <section aria-label="HiveQL" className={styles.preview}>
      <div className={styles.previewHead}>
        HiveQL
        <Button
          variant="quiet"
          size="small"
          icon={SquareCode}
          isDisabled={!text}
          onPress={() => openInWorksheet({ text: text! })}
        >
          Open in worksheet
        </Button>
      </div>
      {text ? <pre tabIndex={0}>{text}</pre> : <p>{script.lack}</p>}
    </section>
  );
}
