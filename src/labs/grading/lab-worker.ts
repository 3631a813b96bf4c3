import { errorOf } from '../../connection/failure.ts';
import { HiveError } from '../../engine/errors.ts';
import type { Build, BuildOptions } from '../build.ts';
import type { Folder } from '../folder/folder.ts';
import type { Finding, Job, Report, StartThread, Thread } from './protocol.ts';

const BUILD_SECONDS = 180;

/** Runs other people's HiveQL, a job at a time, in a thread that is replaced if a job fails or overruns. */
export class LabWorker {
  readonly #start: StartThread;
  #thread?: Thread;
  #listener?: (report: Report) => void;

  constructor(start: StartThread) {
    this.#start = start;
  }

  async build(folder: Folder, options: BuildOptions): Promise<Build> {
    let build: Build | undefined;
    await this.run({ kind: 'build', folder, options }, BUILD_SECONDS, (finding) => {
      if (finding.kind === 'built') build = finding.build;
    });
    return build!;
  }

  /** The time that a new thread takes to load is not counted. */
  async run(job: Job, seconds: number, onFinding: (finding: Finding) => void): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      if (!this.#thread) await this.#until('ready', () => this.#startThread());
      const overrun = new HiveError(`It was stopped at the time limit of ${seconds} s.`);
      timer = setTimeout(() => this.#listener?.({ kind: 'failed', failure: overrun }), seconds * 1000);
      await this.#until('done', () => this.#thread!.post(job), onFinding);
    } catch (error) {
      this.end();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** A job that is running rejects. */
  end(): void {
    this.#thread?.end();
    this.#thread = undefined;
    this.#listener?.({ kind: 'failed', failure: { headline: 'It was stopped.' } });
  }

  #startThread(): void {
    // A thread that has been ended may still have reports on the way.
    const thread = this.#start((report) => {
      if (this.#thread !== thread) return;
      this.#listener?.(report);
      // It may have died between jobs, which is not the next one's fault.
      if (report.kind === 'failed') this.end();
    });
    this.#thread = thread;
  }

  #until(last: 'ready' | 'done', begin: () => void, onFinding?: (finding: Finding) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#listener = (report) => {
        if (report.kind === last) resolve();
        else if (report.kind === 'failed') reject(errorOf(report.failure));
        else if (report.kind === 'built' || report.kind === 'step') onFinding?.(report);
      };
      begin();
    });
  }
}
