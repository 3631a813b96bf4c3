import { expect, it, onTestFinished, vi } from 'vitest';
import { DryRun, Workspace } from '../../running.ts';
import { MemoryStore } from '../../store.ts';
import { Sandbox } from './sandbox.ts';

const define = (body: string) => `create function f() returns int language javascript as $$${body}$$`;

it('calls no JavaScript in a dry run, not even for a constant', async () => {
  const start = await DryRun.of({ databases: [], tables: [], session: {} });
  const call = vi.spyOn(Sandbox.prototype, 'call');
  onTestFinished(() => call.mockRestore());
  const { after } = await start.execute(define('return 1'));
  expect((await after.execute('select f() + 1')).status).toBe('succeeded');
  expect(call).not.toHaveBeenCalled();
});

it('runs nothing of a body that closes its own function, when it only reads it', async () => {
  const start = await DryRun.of({ databases: [], tables: [], session: {} });
  const { error } = await start.execute(define('}); throw new Error("it ran"); (function () {'));
  expect(error?.message ?? '').not.toContain('it ran');
});

it('asks the host before each way of calling a function', async () => {
  const workspace = await Workspace.open({
    store: new MemoryStore(),
    clock: Date.now,
    yieldToHost: async () => {},
    checkCodeAllowed() {
      throw new Error('held');
    },
  });
  const session = await workspace.openSession();
  for (const statement of [define('return 1'), 'create macro m() f()', 'create view v as select f() n'])
    await session.execute(statement);
  for (const query of ['select f()', 'select m()', 'select * from v', 'select sum(f()) over ()'])
    await expect(session.execute(query)).rejects.toThrow('held');
});
