// What the engine tells about a run, as plain data: stage graphs, shuffle pictures and the story of a NULL.
export type { Cells, ReduceCall, ShufflePicture } from './explain/pictures/picture.ts';
export type { Stage, StageGraph, StageOperator } from './explain/stages.ts';
export type { NullStory } from './notes/nulls/trace-null.ts';
