import type { LocalConnection } from '../../connection/connection.ts';
import type { Span } from '../../engine/errors.ts';
import { splitScript } from '../../engine/language.ts';
import { notify } from '../../ui/notifications.ts';
import { navigate, useNavigation } from '../workbench/navigation.ts';
import { makeWayForRun, useOutput } from './output.ts';
import { runsOf, type Script } from './runs.ts';
import { worksheetsOf } from './worksheets/worksheets-of.ts';
import type { Worksheet } from './worksheets/worksheets.ts';

/** Runs a script as the worksheet's job, and tells the user if it ends while they are looking elsewhere. */
export async function execute(
  connection: LocalConnection,
  worksheet: Worksheet,
  script: Script,
): Promise<void> {
  if (splitScript(script.text).length === 0) {
    notify({
      tone: 'note',
      title: 'There is nothing to execute',
      detail: 'Type or select a statement first.',
    });
    return;
  }
  connection.share?.allowCode();
  makeWayForRun();
  const job = await runsOf(connection).start(worksheet, script);
  const worksheets = worksheetsOf(connection);
  const isInSight =
    ['', 'query'].includes(useNavigation.getState().route.view) &&
    worksheets.state.getState().activeId === worksheet.id;
  if (isInSight && job?.status === 'failed') useOutput.setState({ tab: 'results' });
  if (!job || job.status === 'stopped' || isInSight) return;
  notify({
    tone: job.status === 'succeeded' ? 'success' : 'error',
    title: `${job.title} ${job.status}`,
    detail: job.statements.at(-1)?.failure?.headline,
    action: {
      label: 'Show',
      perform() {
        worksheets.activate(worksheet.id);
        navigate('query');
      },
    },
  });
}

export function scriptIn(text: string, { start, end }: Span): Script {
  return { text: text.slice(start, end), offset: start };
}
