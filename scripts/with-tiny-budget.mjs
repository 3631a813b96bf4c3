// The built engine with a memory budget so small that nearly every sort, group, join and window spills.
// Usage: node ../shared/conformance/run.mjs SUITE --engine scripts/with-tiny-budget.mjs
const engine = await import(new URL('../dist/node/index.js', import.meta.url).href);

export function openWorkspace(options) {
  return engine.openWorkspace({ memoryBudget: 32_000, batchSize: 256, ...options });
}
