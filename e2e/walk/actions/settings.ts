import { expect } from '@playwright/test';
import { isRestore, WAREHOUSES } from '../model.ts';
import type { Feature } from '../walk.ts';

export const settings: Feature = (walk) => [
  {
    weight: 2,
    plan() {
      const { model, tab } = walk;
      const warehouse = WAREHOUSES.find((each) => each !== model.warehouse)!;
      // No restore is undone or redone past this step: either of two values could then be right.
      if (model.undone.some(isRestore)) return undefined;
      return {
        text: `set the warehouse path to ${warehouse}`,
        async perform() {
          await tab.visit('/settings');
          const field = tab.page.getByRole('textbox', { name: 'Warehouse path' });
          await field.fill(warehouse);
          await field.press('Enter');
          await expect(tab.button('Reset Warehouse path')).toHaveCount(warehouse === WAREHOUSES[0] ? 0 : 1);
          model.warehouse = warehouse;
          model.done.splice(0, model.done.findLastIndex(isRestore) + 1);
        },
      };
    },
  },
];
