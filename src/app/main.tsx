// First, for its polyfills and base styles.
import { show } from './page.tsx';
import { checkForClearing, markWhenOpened } from '../browser/clearing.ts';
import { connectToWorkspace, DEFAULT_WORKSPACE } from '../browser/connect.ts';
import { takeLaunchToken } from '../browser/launch-token.ts';
import { Loading } from '../ui/Progress.tsx';
import { addressOutsideLab, labInAddress } from '../views/classroom/address.ts';
import type { EnteredLab } from '../views/classroom/enter-lab.tsx';
import { hasLinkInAddress, shareInAddress } from '../views/sharing/address.ts';
import type { EnteredShare } from '../views/sharing/enter-share.tsx';
import { keepForOfflineUse } from './offline.ts';
import { Shell } from './Shell.tsx';

/** A lab and a share each have a workspace of their own, and never a cluster. */
async function start({ lab, share }: { lab?: EnteredLab; share?: EnteredShare } = {}): Promise<void> {
  const entered = lab ?? share;
  // The status banner tells of a browser that refuses storage.
  if (!entered) await checkForClearing(DEFAULT_WORKSPACE).catch(console.warn);
  const connection = entered?.connection ?? connectToWorkspace();
  if (!entered) markWhenOpened(connection);
  // Where the browser refuses, Skep still works online, and the next visit tries again.
  keepForOfflineUse(connection).catch(console.warn);
  const token = entered ? undefined : takeLaunchToken();
  const withCluster =
    token && (await (await import('./cluster/start.tsx')).startWithCluster(connection, token));
  show(withCluster || <Shell lab={lab} share={share} />, connection);
}

/** The list of labs is where one that is not in this browser, or cannot be read, is started again. */
async function startLab(edition: string): Promise<void> {
  const lab = await import('../views/classroom/enter-lab.tsx')
    .then(({ enterLab }) => enterLab(edition))
    .catch(console.warn);
  if (lab) await start({ lab });
  else location.replace(addressOutsideLab());
}

async function startShare(): Promise<void> {
  show(<Loading label="Opening what was shared" />);
  const { enterShare, failurePageFor, followLink } = await import('../views/sharing/enter-share.tsx');
  try {
    if (hasLinkInAddress()) await followLink();
    else await start({ share: await enterShare() });
  } catch (error) {
    show(failurePageFor(error));
  }
}

// A link that is pasted into an open tab changes only the fragment, and so does Back from one that has failed.
const beganWithLink = hasLinkInAddress();
addEventListener('hashchange', () => (beganWithLink || hasLinkInAddress()) && location.reload());

const edition = labInAddress();
// A static host sends no header against framing, so the page itself refuses.
if (window.top !== window)
  void import('../views/sharing/enter-share.tsx').then(({ framedPage }) => show(framedPage()));
else if (beganWithLink || shareInAddress() !== undefined) void startShare();
else if (edition === undefined) void start();
else void startLab(edition);
