import { types } from 'node:util';
import * as v from 'valibot';
import { zoneIdOf } from '../engine/values.ts';

/** By name, in their order. */
type Parameters = Record<string, v.GenericSchema>;

const DATA = v.custom(
  (data) => typeof data === 'string' || types.isUint8Array(data),
  ({ received }) => `Invalid type: Expected string or Uint8Array but received ${received}`,
);

function options(entries: v.ObjectEntries): v.GenericSchema {
  return v.optional(v.partial(v.object(entries)));
}

const EXECUTE_OPTIONS = options({
  // Like Node's own functions, this takes a signal of another realm or library too.
  signal: v.object({ aborted: v.boolean() }),
  onLog: v.function(),
  onProgress: v.function(),
});

const PARAMETERS = {
  openWorkspace: {
    options: options({
      memoryBudget: v.pipe(v.number(), v.minValue(1)),
      workers: v.pipe(v.number(), v.integer(), v.minValue(1)),
      clock: v.function(),
      timeZone: v.custom(
        (zone) => typeof zone === 'string' && zoneIdOf(zone) !== undefined,
        'Expected a time zone such as Europe/Rome',
      ),
      random: v.function(),
    }),
  },
  writeFile: { path: v.string(), data: DATA },
  readFile: { path: v.string() },
  openSession: { state: options({}) },
  run: { text: v.string(), options: EXECUTE_OPTIONS },
  execute: { text: v.string(), options: EXECUTE_OPTIONS },
  stream: {
    text: v.string(),
    consumer: v.object({ start: v.function(), write: v.function() }),
    options: EXECUTE_OPTIONS,
  },
} satisfies Record<string, Parameters>;

/** The same function, rejecting arguments of the wrong type. Callers in JavaScript have no compiler to tell them. */
export function checked<Arguments extends unknown[], Outcome>(
  name: keyof typeof PARAMETERS,
  call: (...args: Arguments) => Promise<Outcome>,
): (...args: Arguments) => Promise<Outcome> {
  const parameters = Object.entries<v.GenericSchema>(PARAMETERS[name]);
  return async (...args) => {
    for (const [at, [parameter, schema]] of parameters.entries()) {
      const [issue] = v.safeParse(schema, args[at]).issues ?? [];
      if (!issue) continue;
      const place = [parameter, v.getDotPath(issue)].filter(Boolean).join('.');
      throw new TypeError(`${name}: ${place} is wrong (${issue.message})`);
    }
    return call(...args);
  };
}
