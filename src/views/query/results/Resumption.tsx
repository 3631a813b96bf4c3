import { RotateCw, SkipForward } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Span } from '../../../engine/errors.ts';
import { countOf } from '../../../ui/format.ts';
import { OneShotButton } from '../../../ui/OneShotButton.tsx';
import type { PaneProps } from '../pane-props.ts';
import { type Remainder, remainderIn, textOf } from '../remainder.ts';
import styles from './results.module.css';

/** Goes on with a script that ended early. Execute would repeat its first statements, and an INSERT adds its rows again. */
export function Resumption({
  worksheet,
  execute,
  remainder,
}: Pick<PaneProps, 'worksheet' | 'execute'> & { readonly remainder: Remainder }): ReactNode {
  const { text } = worksheet;
  const { failed, statements } = useMemo(() => remainderIn(remainder, text), [remainder, text]);
  if (statements.length === 0) return null;
  const others = statements.filter(({ start }) => start !== failed?.start);
  const resume = (spans: readonly Span[]): Promise<void> =>
    execute({
      text: textOf(text, spans),
      offset: spans[0]!.start,
      isResumption: true,
    });
  return (
    <div className={styles.resumption}>
      {others.length > 0
        ? `${countOf(others.length, 'later statement')} did not run.`
        : 'What came before it is done.'}
      <OneShotButton size="small" icon={RotateCw} onPress={() => resume(statements)}>
        {remainder.failed ? 'Retry from here' : 'Continue'}
      </OneShotButton>
      {remainder.failed && others.length > 0 && (
        <OneShotButton size="small" icon={SkipForward} onPress={() => resume(others)}>
          Skip and continue
        </OneShotButton>
      )}
    </div>
  );
}
