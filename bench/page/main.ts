import { timeFeatures } from './features.ts';
import { timeAssistance, timeUdfs } from './editor.ts';
import { timePython } from './python.ts';
import { compareFormats } from './formats.ts';
import { timeResults } from './results.ts';
import { compareMemory, raceQueries, raceToFirstAnswer, raceToStart } from './side-by-side.ts';
import { timeUpload } from './upload.ts';

const measurements = {
  raceQueries,
  raceToFirstAnswer,
  raceToStart,
  compareMemory,
  compareFormats,
  timeFeatures,
  timeResults,
  timeAssistance,
  timePython,
  timeUdfs,
  timeUpload,
};

export type Measurements = typeof measurements;
Object.assign(globalThis, { measurements });
