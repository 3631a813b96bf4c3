import { type Change, isRestore } from '../model.ts';
import type { Feature, Step } from '../walk.ts';

const FARTHEST = 3;

const countSteps = (changes: readonly Change[]): number => changes.reduce((sum, { steps }) => sum + steps, 0);

export const undo: Feature = (walk) => {
  const { model, random } = walk;

  function reverse(verb: 'Undo' | 'Redo'): Step | undefined {
    const isUndo = verb === 'Undo';
    const [from, to] = isUndo ? [model.done, model.undone] : [model.undone, model.done];
    if (from.length === 0) return undefined;
    const count = random.between(1, Math.min(FARTHEST, from.length));
    const steps = countSteps(from.slice(-count));
    return {
      text: `${verb} ${count} in History`,
      isReversal: true,
      async perform() {
        const { tab } = walk;
        await tab.press('History');
        // The newest step is at the top.
        const buttons = tab.page.locator(`[aria-label=Steps] button:text-is("${verb}")`);
        await buttons.nth(isUndo ? steps - 1 : countSteps(from) - steps).click();
        if (isUndo && steps > 1) await tab.submit('Undo', `Undo ${steps} steps`);
        await tab.submit('Close', 'History');
        for (const change of from.splice(-count).reverse()) {
          const side = isUndo ? 'before' : 'after';
          model.data = structuredClone(change[side]);
          if (isRestore(change)) model.warehouse = change.warehouse[side];
          to.push(change);
        }
      },
    };
  }

  return [
    { weight: 3, plan: () => reverse('Undo') },
    { weight: 5, plan: () => reverse('Redo') },
  ];
};
