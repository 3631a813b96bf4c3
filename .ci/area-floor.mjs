// Usage: node area-floor.mjs OUTCOMES.json PERCENT. Fails if a case crashed or hung, or an area is below the floor.
import { readFileSync } from 'node:fs';

const [path, floor] = process.argv.slice(2);
const areas = new Map();
const faults = [];
for (const { id, checks, passed, lost } of JSON.parse(readFileSync(path, 'utf8'))) {
  const name = id.split('/')[0];
  const area = areas.get(name) ?? { checks: 0, passed: 0 };
  areas.set(name, { checks: area.checks + checks, passed: area.passed + passed });
  if (lost) faults.push(`${id} crashed or hung`);
}
for (const [name, { checks, passed }] of areas) {
  if (100 * passed < Number(floor) * checks)
    faults.push(`${name} passes ${passed} of ${checks}, under ${floor}%`);
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
