import { mkdir, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { HiveError } from '../../engine/errors.ts';
import type { Build, BuildOptions } from '../../labs/build.ts';
import { checkedSteps, LAB_FORMAT, labFileName } from '../../labs/formats/lab.ts';
import { writeJson } from '../../labs/formats/versioned-json.ts';
import { gradeAll } from '../../labs/grading/grade.ts';
import { GRADEBOOK, oneLine, reportFiles, scoreOf } from '../../labs/grading/gradebook.ts';
import { LabWorker } from '../../labs/grading/lab-worker.ts';
import type { StartThread } from '../../labs/grading/protocol.ts';
import { findSubmissions, readLabFolder } from './offered-files.ts';

const startThread: StartThread = (onReport) => {
  // The build puts this code in dist/node/assets, and the worker's in dist/node.
  const worker = new Worker(new URL(import.meta.resolve('../lab-worker.js')), {
    resourceLimits: { maxOldGenerationSizeMb: 1024 },
  });
  worker.on('message', onReport);
  worker.on('error', ({ message }) => onReport({ kind: 'failed', failure: { headline: message } }));
  return { post: (job) => worker.postMessage(job), end: () => void worker.terminate() };
};

async function buildFolder(path: string, options: BuildOptions = {}): Promise<Build> {
  const worker = new LabWorker(startThread);
  const built = await worker.build(await readLabFolder(path), options);
  worker.end();
  for (const warning of built.warnings) console.error(`Warning: ${oneLine(warning)}`);
  return built;
}

async function save(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}

export async function build(folder: string, { out }: { out?: string }): Promise<void> {
  const { lab } = await buildFolder(folder, { triesMutants: true });
  const path = out ?? labFileName(lab);
  await save(path, writeJson(LAB_FORMAT, lab));
  console.log(`Wrote ${path}. Steps: ${lab.steps.length}, of which checked: ${checkedSteps(lab).length}.`);
}

export async function grade(
  folder: string,
  submissions: readonly string[],
  { out, timeLimit }: { out: string; timeLimit?: number },
): Promise<void> {
  const files = await findSubmissions(submissions);
  if (files.length === 0) throw new HiveError(`There are no files in ${submissions.join(', ')}`);
  const key = await buildFolder(folder);
  const grades = await gradeAll(key, files, {
    startThread,
    cores: availableParallelism(),
    seconds: timeLimit,
    onProgress(one) {
      const percent = `${scoreOf(key.lab, one).percent}%`.padStart(6);
      console.log(oneLine([percent, one.student || one.file, ...one.remarks].join('  ')));
    },
  });
  for (const [name, text] of reportFiles(key.lab, grades)) await save(join(out, name), text);
  console.log(`Wrote ${join(out, GRADEBOOK)}, and feedback in ${join(out, 'feedback')}.`);
}
