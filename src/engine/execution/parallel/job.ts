import type { Parcel } from './parcel.ts';
import type { JobName } from './protocol.ts';
import type { Answerer } from './worker.ts';

/** Work in morsels that any thread can do. */
export interface Job<Morsel> {
  readonly name: JobName;
  /** What each worker needs before its first morsel. */
  setup(): Parcel;
  /** False once workers are of no more use. */
  isWanted?(): boolean;
  /** Whether a worker takes a while to open the job, so that morsels should not queue behind that. */
  readonly opensSlowly?: boolean;
  /** Whether only the first morsels may be wanted, so that dealing should wait until more are. */
  readonly mayStopEarly?: boolean;
  /** The work in a morsel, in any unit; 0 if it has none that a worker could do. */
  weightOf(morsel: Morsel): number;
  /** Asked just before `pack`. */
  mustStay?(morsel: Morsel): boolean;
  /** About the weight that is still to come, after morsels of the weight `done`. */
  remainingWeight(done: number): number;
  /** Lets workers start before the engine has timed a morsel. */
  readonly millisecondsPerWeight?: number;
  /** What a morsel holds while it waits for its turn. */
  bytesOf(morsel: Morsel): number;
  /** What a worker holds for as long as the job is open. */
  bytesPerWorker?(): number;
  pack(morsel: Morsel): Parcel;
  readonly answer?: Answerer;
}

/** A morsel whose turn has come. Without an outcome, the engine's thread does it now. */
export interface Turn<Morsel> {
  readonly morsel: Morsel;
  readonly outcome?: Required<Parcel>;
}
