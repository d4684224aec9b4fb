import { parseArgs } from 'node:util';
import { check } from '../http.js';
import { scenarios } from './scenarios.js';
import { openSite } from './site.js';

const { values } = parseArgs({ options: { only: { type: 'string', default: '' } } });
const chosen = scenarios.filter(({ name }) => new RegExp(values.only, 'i').test(name));
check(chosen.length > 0, `--only matches one of: ${scenarios.map(({ name }) => name).join('; ')}`);

console.log(
  "| Meanwhile | Another tenant's writes | The slowest | Peak memory |\n|---|---|---|---|",
);
const notes: string[] = [];
for (const scenario of chosen) {
  // A server for each, so that the peak is this scenario's.
  const site = await openSite();
  try {
    const timesMs = await site.run(scenario);
    const slowest = timesMs.length > 0 ? `${Math.round(Math.max(...timesMs))} ms` : '';
    console.log(
      `| ${scenario.name} | ${timesMs.length || ''} | ${slowest} | ${site.peakMemoryMb()} MB |`,
    );
    notes.push(...site.notes);
  } finally {
    await site.close();
  }
}
console.log(`\n${notes.join('\n')}`);
// Idle keep-alive connections would hold the process.
process.exit();
