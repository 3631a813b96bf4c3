import { type Loans, type PackedParcel, type Parcel, ParcelCodec } from './parcel.ts';
import type { JobContext, JobName, JobOpener, Reply, Request } from './protocol.ts';
import type { Post, Threads } from './threads.ts';

/** How long a worker runs before it looks whether its job has been closed. */
const SLICE_MILLISECONDS = 20;

/** Loaded on demand, so that a worker that only decodes starts without the functions and the compiler. */
const JOBS: Record<JobName, () => Promise<JobOpener>> = {
  decode: async () => (await import('./decode-job.ts')).openDecodeJob,
  pipeline: async () => (await import('./pipeline-job.ts')).openPipelineJob,
  encode: async () => (await import('./encode-job.ts')).openEncodeJob,
};

interface OpenJob {
  readonly opening: ReturnType<JobOpener>;
  readonly borrowed: Loans;
  release?: () => void;
}

/** The whole program of a worker. Gives the function that takes the engine's messages. */
export function serveJobs(
  post: Post,
  { clock, yieldToHost }: Pick<Threads, 'clock' | 'yieldToHost'>,
): (message: unknown) => void {
  const codec = new ParcelCodec();
  const jobs = new Map<number, OpenJob>();
  const questions = new Map<number, (bytes: Uint8Array | undefined) => void>();
  let lastQuestion = 0;
  const send = (reply: Reply): void => post(reply);

  function contextOf(job: number): JobContext {
    let sliceStart = clock();
    return {
      clock,
      async checkpoint() {
        if (clock() - sliceStart >= SLICE_MILLISECONDS) {
          await yieldToHost();
          sliceStart = clock();
        }
        if (!jobs.has(job)) throw new Error('The job was closed');
      },
      onClose(release) {
        if (jobs.has(job)) jobs.get(job)!.release = release;
        else release();
      },
      ask: (question) =>
        new Promise((resolve, reject) => {
          questions.set(++lastQuestion, (bytes) => (bytes ? resolve(bytes) : reject(new Error('No answer'))));
          send({ kind: 'question', id: lastQuestion, job, question });
        }),
    };
  }

  async function reply(id: number, work: Promise<Parcel>, borrowed?: Loans): Promise<void> {
    const parcel = await work.catch(() => undefined);
    // A failure from here on ends the worker, as the two ends may no longer agree on their dictionaries.
    send({ kind: 'done', id, parcel: parcel && codec.pack(parcel, { borrowed }) });
  }

  const unpack = (parcel: PackedParcel, borrowed: Loans): Required<Parcel<never>> =>
    codec.unpack(parcel, { borrowed }) as Required<Parcel<never>>;

  function take(request: Request): void {
    switch (request.kind) {
      case 'open': {
        const borrowed: Loans = new Map();
        const setup = unpack(request.parcel, borrowed);
        const opening = JOBS[request.name]().then((open) => open(setup, contextOf(request.job)));
        jobs.set(request.job, { opening, borrowed });
        return void reply(
          request.id,
          opening.then(() => ({ data: undefined })),
        );
      }
      case 'run': {
        const job = jobs.get(request.job)!;
        const borrowed = new Map(job.borrowed);
        const morsel = unpack(request.parcel, borrowed);
        return void reply(
          request.id,
          job.opening.then((run) => run(morsel)),
          borrowed,
        );
      }
      case 'close':
        jobs.get(request.job)!.release?.();
        return void jobs.delete(request.job);
      case 'answer':
        questions.get(request.id)!(request.bytes);
        return void questions.delete(request.id);
    }
  }
  return (message) => take(message as Request);
}
