import { Random } from '../../src/samples/random.ts';
import { changeColumns, changePartitions, changeStorage, changeType, rename } from './alter-forms.ts';
import { createAs, createLike, createTable, createView, drop } from './create-forms.ts';
import { set } from './set-forms.ts';
import { aboutDatabase, describe, select, show } from './show-forms.ts';
import { Sketch, type Step, type TableSketch } from './sketch.ts';
import { copyRows, insert, insertTwice, load, putFile, truncate, writeDirectory } from './write-forms.ts';

export interface Script {
  readonly database: string;
  readonly steps: readonly Step[];
}

type Form = (sketch: Sketch, table: TableSketch) => void;

/** Each form of statement, with how often it comes. */
const WEIGHTS: readonly (readonly [Form, number])[] = [
  [createTable, 2],
  [createLike, 3],
  [createAs, 2],
  [createView, 3],
  [drop, 2],
  [load, 6],
  [putFile, 3],
  [insert, 4],
  [writeDirectory, 1],
  [truncate, 2],
  [insertTwice, 1],
  [copyRows, 2],
  [set, 3],
  [changeType, 5],
  [changeColumns, 6],
  [changePartitions, 12],
  [changeStorage, 5],
  [rename, 2],
  [select, 5],
  [describe, 9],
  [show, 8],
  [aboutDatabase, 1],
];

const FORMS = WEIGHTS.flatMap(([form, weight]) => Array.from({ length: weight }, () => form));
const STEPS = 16;

/** The script of a seed: it makes a table, fills it, does what chance brings, and reads what is left. */
export function scriptOf(seed: number): Script {
  const random = new Random(seed);
  const sketch = new Sketch(random, `script${seed}`);
  const { database, steps, tables } = sketch;
  sketch.say(`CREATE DATABASE ${database}`, sketch.maybe(0.2, "COMMENT 'mine' WITH DBPROPERTIES ('a'='b')"));
  sketch.say(`USE ${database}`);
  if (random.chance(0.15)) set(sketch);
  createTable(sketch);
  (tables[0].format === 'TEXTFILE' && random.chance(0.6) ? load : insert)(sketch, tables[0]);
  while (steps.length < STEPS) {
    if (tables.length === 0) createTable(sketch);
    random.pick(FORMS)(sketch, random.pick(tables, 1.5));
  }
  for (const { name } of tables) sketch.say(`SELECT * FROM ${name}`);
  return { database, steps };
}
