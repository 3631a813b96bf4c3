import { Batch } from '../../columns/batch.ts';
import { boxedVector, valuesOf } from '../../columns/vector.ts';
import type { FileLayout, Format } from '../../formats/format.ts';
import { loadFormat } from '../../formats/registry.ts';
import { TEXTFILE } from '../../formats/storage-formats.ts';
import type { RowFormat, Transform } from '../../plan/plan.ts';
import { joinBytes } from '../../types/bytes.ts';
import { executionError } from '../../types/error.ts';
import { printerFor } from '../../types/print.ts';
import { type Field, type HiveType, isPrimitive, STRING } from '../../types/type.ts';
import type { Batches } from '../context.ts';

/** Gives what a command line prints for this input. */
export type CommandRunner = (command: string, input: AsyncIterable<Uint8Array>) => AsyncIterable<Uint8Array>;

const CAT = /^\s*(\/(usr\/)?bin\/)?cat(\s+-)?\s*$/;
const LINE_FEED = 0x0a;

/** Unless the query says otherwise, tabs stand between the fields that a command reads and prints. */
function layoutOf(columns: readonly Field[], { serdeProperties }: RowFormat): FileLayout {
  return { columns, properties: new Map([['serialization.format', '9'], ...serdeProperties]) };
}

function formatOf({ serde }: RowFormat): Promise<Format> {
  return loadFormat({ serde, inputFormat: TEXTFILE.inputFormat });
}

/** A command sees a complex value as JSON. */
function withJson(batch: Batch, types: readonly HiveType[]): Batch {
  return batch.project(
    types.map((type, i) => {
      if (isPrimitive(type)) return i;
      const print = printerFor(type);
      return boxedVector(valuesOf(batch.column(i)).map((value) => (value === null ? null : print(value))));
    }),
  );
}

async function* writeLines({ args, inputFormat }: Transform, input: Batches): AsyncGenerator<Uint8Array> {
  const types = args.map(({ type }) => type);
  const columns = types.map((type, i) => ({ name: `_c${i}`, type: isPrimitive(type) ? type : STRING }));
  const written: Uint8Array[] = [];
  const writer = (await formatOf(inputFormat)).createWriter(layoutOf(columns, inputFormat), async (bytes) => {
    written.push(bytes);
  });
  for await (const batch of input) {
    await writer.write(withJson(batch, types));
    yield* written.splice(0);
  }
}

/** Cuts a stream anew, so that no piece ends within a line. */
async function* wholeLines(output: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let unfinished: Uint8Array[] = [];
  for await (const bytes of output) {
    const end = bytes.lastIndexOf(LINE_FEED) + 1;
    if (end > 0) {
      yield joinBytes([...unfinished, bytes.subarray(0, end)]);
      unfinished = [];
    }
    if (end < bytes.length) unfinished.push(bytes.subarray(end));
  }
  yield joinBytes(unfinished);
}

/** TRANSFORM ... USING. `cat` is built in; any other command needs a runner. */
export async function* runTransform(
  transform: Transform,
  input: Batches,
  runCommand?: CommandRunner,
): Batches {
  const { command, columns, outputFormat } = transform;
  const run: CommandRunner | undefined = CAT.test(command) ? (_, lines) => lines : runCommand;
  if (!run) {
    throw executionError(`[Error 20000]: Unable to initialize custom script '${command}'`, {
      code: 20000,
      explanation: "No programs can be started here, so TRANSFORM works only USING 'cat'.",
    });
  }
  const format = await formatOf(outputFormat);
  const layout = layoutOf(columns, outputFormat);
  for await (const bytes of wholeLines(run(command, writeLines(transform, input)))) {
    const reader = await format.open(
      {
        path: 'the output of TRANSFORM',
        size: bytes.length,
        read: async (start, end) => bytes.subarray(start, end),
      },
      layout,
    );
    for (let split = 0; split < reader.splitCount; split++) {
      const { length, vectors } = await reader.read(split, [...columns.keys()]);
      if (length > 0) yield new Batch(length, vectors);
    }
  }
}
