import { RotateCw, SkipForward } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Span } from '../../../engine/errors.ts';
import { Button } from '../../../ui/Button.tsx';
import { countOf } from '../../../ui/format.ts';
import { useConnection } from '../../workbench/connection.ts';
import type { Desk } from '../desk.ts';
import { execute, scriptIn } from '../execute.ts';
import type { Run } from '../runs.ts';
import { unfinishedPart } from '../spans.ts';
import styles from './results.module.css';

/** Goes on with a script that ended early. Execute would repeat its first statements, and an INSERT adds its rows again. */
export function Resumption({ worksheet, run }: Pick<Desk, 'worksheet'> & { readonly run: Run }): ReactNode {
  const connection = useConnection();
  const { text } = worksheet;
  const left = useMemo(() => unfinishedPart(run, text), [run, text]);
  const [first, next] = left;
  if (!first || (!next && run.statements.length === 1)) return null;
  const resumeAt = ({ start }: Span): void =>
    void execute(connection, worksheet, scriptIn(text, { start, end: left.at(-1)!.end }));
  return (
    <div className={styles.resumption}>
      {next ? `${countOf(left.length - 1, 'later statement')} did not run.` : 'What came before it is done.'}
      <Button size="small" icon={RotateCw} onPress={() => resumeAt(first)}>
        Retry from here
      </Button>
      {next && (
        <Button size="small" icon={SkipForward} onPress={() => resumeAt(next)}>
          Skip and continue
        </Button>
      )}
    </div>
  );
}
