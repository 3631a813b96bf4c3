import type { Connection } from '../connection/connection.ts';
import { notify } from '../ui/notifications.ts';

function engineReady(connection: Connection): Promise<void> {
  return new Promise((resolve) => {
    connection.subscribe((event) => event.kind === 'status' && event.status === 'ready' && resolve());
  });
}

function offerUpdate(): void {
  notify({
    tone: 'note',
    title: 'A new version of Skep is ready',
    detail: 'It starts when you reload. Your files, tables and worksheets stay.',
    action: { label: 'Reload', perform: () => location.reload() },
  });
}

/** Stores the whole site in the browser, once that no longer competes with what the first query needs. */
export async function keepForOfflineUse(connection: Connection): Promise<void> {
  // A plain-http address has no service workers.
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return;
  const { serviceWorker } = navigator;
  let isStored = serviceWorker.controller !== null;
  serviceWorker.addEventListener('controllerchange', () => {
    if (isStored) offerUpdate();
    isStored = true;
  });
  await engineReady(connection);
  await import('../ui/editor/MonacoEditor.tsx');
  await serviceWorker.register('./service-worker.js');
  serviceWorker.controller?.postMessage(import.meta.url);
}
