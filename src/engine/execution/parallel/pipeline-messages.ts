import type { Sign } from '../../types/signs.ts';
import type { KnownGroups, Partial } from '../aggregate/partial.ts';

/** Its parcel has the rows that the joins hold. */
export interface PipelineSetup {
  /** From `packPlan`. Feed 0 is the scan, and the others are the held sides. */
  readonly plan: unknown;
  /** For each batch of the parcel, whose it is. */
  readonly feeds: readonly number[];
  /** Tells the pipeline's workers apart. */
  readonly worker: number;
  readonly batchSize: number;
}

/** Its parcel has the scan's batches. */
export interface MorselOrder {
  /** Present if the rows are to be aggregated, and not sent back. */
  readonly knownGroups?: KnownGroups;
  /** For each stage. */
  readonly wantsSamples: readonly boolean[];
}

export interface StageReport {
  readonly rows: number;
  readonly droppedEarly: number;
  /** How many batches of the parcel are its first rows. */
  readonly samples: number;
  /** Whether it put out a column of 64-bit integers. */
  readonly isWide: boolean;
}

/** Its parcel has the stages' samples, and then the pipeline's rows or the keys of the partial's new groups. */
export interface MorselReport {
  readonly stages: readonly StageReport[];
  /** Those that have moved. */
  readonly signs: readonly Sign[];
  readonly partial?: Partial;
}
