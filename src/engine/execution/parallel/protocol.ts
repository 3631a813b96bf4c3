import type { PackedParcel, Parcel } from './parcel.ts';

export type JobName = 'decode' | 'pipeline' | 'encode';

/** From the engine to a worker. A job is opened, runs some morsels and is closed. */
export type Request =
  | {
      readonly kind: 'open';
      readonly id: number;
      readonly job: number;
      readonly name: JobName;
      readonly parcel: PackedParcel;
    }
  | { readonly kind: 'run'; readonly id: number; readonly job: number; readonly parcel: PackedParcel }
  | { readonly kind: 'close'; readonly job: number }
  | { readonly kind: 'answer'; readonly id: number; readonly bytes?: Uint8Array };

/** From a worker to the engine. A failure has no details: the engine does that morsel itself, and meets the error. */
export type Reply =
  | { readonly kind: 'done'; readonly id: number; readonly parcel?: PackedParcel }
  | { readonly kind: 'question'; readonly id: number; readonly job: number; readonly question: unknown };

/** What a job has around it in a worker. */
export interface JobContext {
  readonly clock: () => number;
  /** Throws once the job is closed. */
  readonly checkpoint: () => Promise<void>;
  readonly onClose: (release: () => void) => void;
  /** Asks the engine for bytes, since only it can reach the store. */
  readonly ask: (question: unknown) => Promise<Uint8Array>;
}

/** A worker's side of a job. From the setup it makes the function that does a morsel, which may be called again before it resolves. */
export type JobOpener<Setup = never, Input = never> = (
  setup: Required<Parcel<Setup>>,
  context: JobContext,
) => Promise<(morsel: Required<Parcel<Input>>) => Promise<Parcel>>;
