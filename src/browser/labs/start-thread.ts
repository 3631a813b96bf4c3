import type { StartThread } from '../../labs/grading/protocol.ts';

export const startThread: StartThread = (onReport) => {
  const worker = new Worker(new URL('./lab.worker.ts', import.meta.url), { type: 'module', name: 'lab' });
  worker.addEventListener('message', ({ data }) => onReport(data));
  worker.addEventListener('error', ({ message }) =>
    onReport({ kind: 'failed', failure: { headline: message || 'The grader could not be loaded.' } }),
  );
  return { post: (job) => worker.postMessage(job), end: () => worker.terminate() };
};
