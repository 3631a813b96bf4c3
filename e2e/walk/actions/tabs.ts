import type { Feature } from '../walk.ts';

export const tabs: Feature = (walk) => [
  {
    weight: 6,
    plan() {
      const other = walk.tabs[1];
      if (other) return { text: `go to tab ${other.name}`, perform: () => walk.goTo(other) };
      const name = walk.tab.name === 'A' ? 'B' : 'A';
      return { text: `open tab ${name}`, perform: () => walk.openTab(name) };
    },
  },
  {
    weight: 1,
    plan() {
      const { tab } = walk;
      if (walk.tabs.length === 1 || tab.draft || walk.random.chance(0.6)) return undefined;
      return {
        text: 'close this tab',
        async perform() {
          await tab.waitUntilSaved();
          await walk.tabs.shift()!.page.close();
        },
      };
    },
  },
  {
    weight: 2,
    plan() {
      const { tab } = walk;
      if (tab.draft) return undefined;
      return {
        text: 'reload',
        async perform() {
          await tab.waitUntilSaved();
          await tab.page.reload();
        },
      };
    },
  },
];
