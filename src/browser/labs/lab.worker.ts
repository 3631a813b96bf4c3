import '../polyfills.ts';
import { serveJobs } from '../../labs/grading/serve-jobs.ts';

const take = serveJobs((report) => postMessage(report));
addEventListener('message', ({ data }) => take(data));
