import { afterEach, expect, test, vi } from 'vitest';
import { IdleTime } from './idle-time.ts';

vi.mock('./yield-to-host.ts', () => ({ yieldToHost: async () => {} }));
afterEach(() => vi.useRealTimers());

test('background work waits for a call to end, and for the calls that follow it at once', async () => {
  vi.useFakeTimers();
  const idle = new IdleTime();
  const events = [];
  const call = (milliseconds) =>
    idle
      .during(() => new Promise((resolve) => setTimeout(resolve, milliseconds)))
      .then(() => events.push('call'));
  void (async () => {
    for (const milliseconds of [1000, 10, 10, 500]) {
      await call(milliseconds);
      await new Promise((resolve) => setTimeout(resolve, 90));
    }
  })();
  void idle.wait().then(() => events.push('idle'));
  await vi.runAllTimersAsync();
  expect(events).toEqual(['call', 'call', 'call', 'call', 'idle']);
  await idle.wait();
  expect(vi.getTimerCount()).toBe(0);
});
