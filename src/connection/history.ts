/** A statement or a file action that changed files or tables, in this tab or another. */
export interface StepSummary {
  readonly id: string;
  readonly label: string;
  readonly time: number;
  /** It can be done again, until something else is done. */
  readonly undone: boolean;
}

export interface CheckpointSummary {
  readonly name: string;
  readonly time: number;
}

/** Both are oldest first. */
export interface Timeline {
  readonly steps: readonly StepSummary[];
  readonly checkpoints: readonly CheckpointSummary[];
}

/** Undo and checkpoints. They cover files and tables, and never touch documents such as worksheets. */
export interface History {
  list(): Promise<Timeline>;
  /** Refuses unless these are just the last steps, so that none is taken back unseen. */
  undo(steps: readonly string[]): Promise<void>;
  /** Refuses unless these are just the first of the undone steps. */
  redo(steps: readonly string[]): Promise<void>;
  /** Forgets every step, which frees the space of what they deleted. */
  clear(): Promise<void>;
  createCheckpoint(name: string): Promise<void>;
  /** It is a step like any other, whose id it returns. */
  restoreCheckpoint(name: string): Promise<string>;
  deleteCheckpoint(name: string): Promise<void>;
}
