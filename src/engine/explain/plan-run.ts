import type { StageGraph } from './stages.ts';

/** A plan that has run. Describing it takes as long as a small query, so that waits until somebody asks. */
export class PlanRun {
  /** Until it is called, the function holds the run's sample rows, and the vectors that they point into. */
  #graph: StageGraph | (() => StageGraph);

  constructor(describe: () => StageGraph) {
    this.#graph = describe;
  }

  describe(): StageGraph {
    if (typeof this.#graph === 'function') this.#graph = this.#graph();
    return this.#graph;
  }
}
