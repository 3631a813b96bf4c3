import type { Job } from './job.ts';

/** Dealing is judged after so many outcomes, since the first ones pay for sending dictionaries. */
const TRIAL_MORSELS = 4;
/** Dealing stops if it saves the engine's thread less than this share of a morsel's time. */
const LEAST_SAVING = 0.1;
/** How long to wait for a worker if nothing is known of a morsel's time. */
const UNKNOWN_MILLISECONDS = 10;

type Weighed = Pick<Job<never>, 'remainingWeight' | 'millisecondsPerWeight'>;

/** What a job's morsels cost the engine's thread, when it does them and when it deals them. All rates are per weight. */
export class Timings {
  readonly #job: Weighed;
  #done = 0;
  #lastOwn?: number;
  // Pauses and compiling only ever add time, so the least rates are the ones to compare.
  #leastOwn = Infinity;
  #leastDealt = Infinity;
  #dealtCount = 0;

  constructor(job: Weighed) {
    this.#job = job;
    this.#lastOwn = job.millisecondsPerWeight;
  }

  get isDealingCheaper(): boolean {
    return this.#dealtCount < TRIAL_MORSELS || this.#leastDealt <= this.#leastOwn * (1 - LEAST_SAVING);
  }

  addOwn(weight: number, milliseconds: number): void {
    if (weight === 0) return;
    this.#done += weight;
    this.#lastOwn = milliseconds / weight;
    this.#leastOwn = Math.min(this.#leastOwn, this.#lastOwn);
  }

  addDealt(weight: number, milliseconds: number): void {
    this.#done += weight;
    this.#dealtCount++;
    this.#leastDealt = Math.min(this.#leastDealt, milliseconds / weight);
  }

  ownMilliseconds(weight: number): number {
    return this.#lastOwn === undefined ? UNKNOWN_MILLISECONDS : weight * this.#lastOwn;
  }

  /** If the engine's thread did the rest alone; 0 while that is not known. */
  remainingMilliseconds(): number {
    if (this.#lastOwn === undefined) return 0;
    return this.#job.remainingWeight(this.#done) * this.#lastOwn;
  }
}
