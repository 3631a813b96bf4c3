import type { Batch } from '../../columns/batch.ts';
import type { Batches } from '../context.ts';

interface Passing<Message> {
  readonly message: Message;
  readonly resume: () => void;
  readonly abort: (reason: Error) => void;
}

/**
 * A way for the scan at the bottom of a pipeline to hand something to the top, past the operators between. When the
 * scan is asked for a batch, all that comes of the last one has been put out, so a message keeps its place in the order.
 */
export class Bypass<Message> {
  #deliver?: (passing: Passing<Message>) => void;

  /** Resolves when the reader of `around` has taken the message and asks for more. */
  pass(message: Message): Promise<void> {
    return new Promise((resume, abort) => this.#deliver!({ message, resume, abort }));
  }

  /** The pipeline's batches, with the messages in their places. */
  async *around(pipeline: Batches): AsyncGenerator<Batch | Message> {
    const batches = pipeline[Symbol.asyncIterator]();
    let next: Promise<IteratorResult<Batch>> | undefined;
    let passing: Passing<Message> | undefined;
    try {
      for (;;) {
        const event = await new Promise<IteratorResult<Batch> | Passing<Message>>((resolve, reject) => {
          this.#deliver = resolve;
          passing?.resume();
          passing = undefined;
          (next ??= batches.next()).then(resolve, reject);
        });
        if ('message' in event) yield (passing = event).message;
        else if (event.done) return;
        else {
          next = undefined;
          yield event.value;
        }
      }
    } finally {
      // The operators wait for the scan, and the scan for its message to be taken, so only an error unwinds them.
      passing?.abort(new Error('The pipeline was left'));
      await next?.catch(() => {});
      await batches.return?.();
    }
  }
}
