import '../browser/polyfills.ts';
import '../ui/theme/base.css';
import { StrictMode } from 'react';
import { I18nProvider } from 'react-aria-components';
import { createRoot } from 'react-dom/client';
import { checkForClearing, markWhenOpened } from '../browser/clearing.ts';
import { connectToWorkspace, DEFAULT_WORKSPACE } from '../browser/connect.ts';
import { takeLaunchToken } from '../browser/launch-token.ts';
import { applyTheme } from '../ui/theme/theme.ts';
import { addressOutsideLab, labInAddress } from '../views/classroom/address.ts';
import type { EnteredLab } from '../views/classroom/enter-lab.tsx';
import { performShortcut } from '../views/workbench/commands.ts';
import { ConnectionContext } from '../views/workbench/connection.ts';
import { keepForOfflineUse } from './offline.ts';
import { Shell } from './Shell.tsx';

applyTheme();
// While capturing, so that the editor does not take the keys first.
addEventListener('keydown', performShortcut, { capture: true });
// A file dropped beside a drop zone would otherwise replace the page.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
}

/** A lab has a workspace of its own, and never a cluster. */
async function start(lab?: EnteredLab): Promise<void> {
  // The status banner tells of a browser that refuses storage.
  if (!lab) await checkForClearing(DEFAULT_WORKSPACE).catch(console.warn);
  const connection = lab?.connection ?? connectToWorkspace();
  if (!lab) markWhenOpened(connection);
  // Where the browser refuses, Skep still works online, and the next visit tries again.
  keepForOfflineUse(connection).catch(console.warn);
  const token = lab ? undefined : takeLaunchToken();
  const withCluster =
    token && (await (await import('./cluster/start.tsx')).startWithCluster(connection, token));
  createRoot(document.querySelector('#root')!).render(
    <StrictMode>
      <ConnectionContext value={connection}>
        <I18nProvider locale="en-US">{withCluster || <Shell lab={lab} />}</I18nProvider>
      </ConnectionContext>
    </StrictMode>,
  );
}

const edition = labInAddress();
if (edition === undefined) void start();
else {
  // The list of labs is where one that is not in this browser, or cannot be read, is started again.
  void import('../views/classroom/enter-lab.tsx')
    .then(({ enterLab }) => enterLab(edition))
    .catch(console.warn)
    .then((lab) => (lab ? start(lab) : location.replace(addressOutsideLab())));
}
