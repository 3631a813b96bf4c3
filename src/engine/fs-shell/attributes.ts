import type { Attributes } from '../hdfs/volume.ts';
import { type DfsCommand, type Invocation, type Item, UsageError } from './invocation.ts';

const OCTAL_MODE = /^[01]?[0-7]{3}$/;
const MODE_CLAUSE = /^([ugoa]*)([-+=])([rwxXt]*)$/;
const OWNER_AND_GROUP = /^([-\w./@]*)(?::([-\w./@]*))?$/;

const WHO_BITS: Record<string, number> = { u: 0o700, g: 0o070, o: 0o007, a: 0o777 };
const RIGHT_BITS: Record<string, number> = { r: 0o444, w: 0o222, x: 0o111, X: 0, t: 0o1000 };

function bitsOf(letters: string, bits: Record<string, number>): number {
  return Array.from(letters).reduce((sum, letter) => sum | bits[letter]!, 0);
}

function applyClause(mode: number, clause: string, { kind }: Item): number {
  const [, who, operator, rights] = MODE_CLAUSE.exec(clause)!;
  const scope = bitsOf(who || 'a', WHO_BITS);
  const isSearchable = kind === 'directory' || (mode & 0o111) !== 0;
  const bits = bitsOf(isSearchable ? rights!.replace('X', 'x') : rights!, RIGHT_BITS) & (scope | 0o1000);
  return operator === '-' ? mode & ~bits : (operator === '=' ? mode & ~scope : mode) | bits;
}

function changeAll(call: Invocation, change: (item: Item) => Partial<Attributes>): Promise<void> {
  return call.forEachItem(call.operands.slice(1), (item) =>
    // Children first, while their parents may still be entered.
    call.forEach(call.has('R') ? [...call.tree(item)].reverse() : [item], (entry) =>
      call.hdfs.setAttributes(entry.path, change(entry)),
    ),
  );
}

const chmod: DfsCommand = {
  names: ['chmod'],
  usage: '[-R] <MODE[,MODE]... | OCTALMODE> PATH...',
  description: 'Changes permissions, as in 755 or u+w,go-r.',
  operands: [2],
  run(call) {
    const wanted = call.operands[0]!;
    if (OCTAL_MODE.test(wanted)) return changeAll(call, () => ({ mode: parseInt(wanted, 8) }));
    const clauses = wanted.split(',');
    if (!clauses.every((clause) => MODE_CLAUSE.test(clause)))
      throw new UsageError(`chmod : mode '${wanted}' does not match the expected pattern.`);
    return changeAll(call, (item) => ({
      mode: clauses.reduce((mode, clause) => applyClause(mode, clause, item), item.mode),
    }));
  },
};

function changeOwner(call: Invocation, text: string, pattern: string): Promise<void> {
  const [, owner, group] = OWNER_AND_GROUP.exec(text) ?? [];
  if (!owner && !group)
    throw new UsageError(`'${call.operands[0]}' does not match expected pattern for ${pattern}.`);
  return changeAll(call, () => ({ ...(owner && { owner }), ...(group && { group }) }));
}

const chown: DfsCommand = {
  names: ['chown'],
  usage: '[-R] [OWNER][:[GROUP]] PATH...',
  description: 'Changes the owner, the group or both.',
  operands: [2],
  run: (call) => changeOwner(call, call.operands[0]!, '[owner][:group]'),
};

const chgrp: DfsCommand = {
  names: ['chgrp'],
  usage: '[-R] GROUP PATH...',
  description: 'Changes the group.',
  operands: [2],
  run: (call) => changeOwner(call, `:${call.operands[0]}`, 'group'),
};

const setrep: DfsCommand = {
  names: ['setrep'],
  usage: '[-R] [-w] <rep> <path> ...',
  description: 'Sets the number of replicas that files show. Skep keeps one copy, whatever it is.',
  operands: [2],
  async run(call) {
    const [count, ...paths] = call.operands;
    if (!/^[1-9]\d{0,2}$/.test(count!))
      throw new UsageError('Illegal replication, a positive integer expected');
    const files: Item[] = [];
    await call.forEachItem(paths, (item) => {
      for (const file of [...call.tree(item)].filter(({ kind }) => kind === 'file')) {
        call.hdfs.setAttributes(file.path, { replication: Number(count) });
        call.print(`Replication ${count} set: ${file.shown}`);
        files.push(file);
      }
    });
    if (call.has('w')) for (const { shown } of files) call.print(`Waiting for ${shown} ... done`);
  },
};

export const ATTRIBUTE_COMMANDS = [chmod, chown, chgrp, setrep];
