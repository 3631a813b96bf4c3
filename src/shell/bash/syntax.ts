import { Bash } from 'just-bash/browser';

// just-bash's build for browsers does not export its parser, nor the types of its tree.
export type Script = ReturnType<Bash['transform']>['ast'];
export type Statement = Script['statements'][number];
export type Command = Statement['pipelines'][number]['commands'][number];
export type SimpleCommand = Extract<Command, { type: 'SimpleCommand' }>;
type Word = SimpleCommand['args'][number];

const parser = new Bash();

export function parse(script: string): Script {
  return parser.transform(script).ast;
}

export function nameOf(command: Command): string | undefined {
  return command.type === 'SimpleCommand' && command.name ? literalOf(command.name) : undefined;
}

export function literalOf({ parts: [part, another] }: Word): string | undefined {
  return !another && (part?.type === 'Literal' || part?.type === 'SingleQuoted') ? part.value : undefined;
}

export function wordOf(value: string): Word {
  return { type: 'Word', parts: [{ type: 'SingleQuoted', value }] };
}

/** Every node of a tree, however deep. */
export function* nodesOf(tree: unknown): Generator<object> {
  if (typeof tree !== 'object' || tree === null) return;
  yield tree;
  for (const child of Object.values(tree)) yield* nodesOf(child);
}
