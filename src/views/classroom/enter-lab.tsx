import type { ReactNode } from 'react';
import { createStore } from 'zustand';
import { connectToLab, findStartedLab } from '../../browser/labs/library.ts';
import type { LocalConnection } from '../../connection/connection.ts';
import { nameOf } from '../../engine/file-system.ts';
import { Attempt } from '../../labs/attempt/attempt.ts';
import { notify, notifyFailure } from '../../ui/notifications.ts';
import { LabBar } from './steps/LabBar.tsx';
import { StepList } from './steps/StepList.tsx';

/** What the shell shows around its views, and the workspace that they use. */
export interface EnteredLab {
  readonly title: string;
  readonly connection: LocalConnection;
  readonly bar: ReactNode;
  readonly steps: ReactNode;
}

/** Nothing if the lab has not been started in this browser. */
export async function enterLab(edition: string): Promise<EnteredLab | undefined> {
  const lab = await findStartedLab(edition);
  if (!lab) return undefined;
  const lastQuery = createStore<string | undefined>(() => undefined);
  const attempt = new Attempt(lab, connectToLab(edition), {
    onQuery: ({ text }) => lastQuery.setState(text, true),
    onGap: (error) => notifyFailure('That will be missing from what you hand in', error),
    onFixedEdit: (path) =>
      notify({
        tone: 'note',
        title: `${nameOf(path)} is handed in just as it is now`,
        detail:
          'Skep cannot repeat so large a change on other rows. If the lab is graded on other data, steps that read this file will fail there, even if they pass Check. Undo it, and make the change with HiveQL or a command such as sed.',
      }),
  });
  return {
    title: lab.title,
    connection: attempt.connection,
    bar: <LabBar attempt={attempt} edition={edition} />,
    steps: <StepList attempt={attempt} lastQuery={lastQuery} />,
  };
}
