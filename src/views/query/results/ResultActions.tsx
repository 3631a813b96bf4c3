import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Outcome, ResultHandle } from '../../../connection/queries.ts';
import { Button } from '../../../ui/Button.tsx';
import { download } from '../../../ui/download.ts';
import { countOf, formatDuration } from '../../../ui/format.ts';
import { notifyFailure } from '../../../ui/notifications.ts';
import { useConnection } from '../../workbench/connection.ts';
import styles from './results.module.css';

export function ResultActions({
  title,
  outcome,
}: {
  readonly title: string;
  readonly outcome: Outcome;
}): ReactNode {
  const { queries } = useConnection();
  const [isDownloading, setDownloading] = useState(false);
  const { result, milliseconds } = outcome;

  async function downloadCsv(rows: ResultHandle): Promise<void> {
    setDownloading(true);
    try {
      const { resultAsCsv } = await import('../../../exporter/delimited.ts');
      download(`${title}.csv`, await resultAsCsv(queries, rows));
    } catch (error) {
      notifyFailure('The result was not downloaded', error);
    }
    setDownloading(false);
  }

  return (
    <>
      <span role="status" aria-label="Summary" className={styles.figures}>
        {result && `${countOf(result.rowCount, 'row')} · `}
        {formatDuration(milliseconds)}
      </span>
      {result && (
        <Button
          variant="quiet"
          size="small"
          icon={Download}
          isPending={isDownloading}
          onPress={() => downloadCsv(result)}
        >
          Download As CSV
        </Button>
      )}
    </>
  );
}
