import { parseArgs } from 'node:util';
import { check } from '../http.js';
import { commandCorners } from './commands.js';
import { deviceCorners } from './devices.js';
import { householdCorners } from './household.js';
import { offlineCorners } from './offline.js';
import { type Engine, onEngines, options, shown } from './site.js';
import { sqliteCorners } from './sqlite.js';
import { tripCorners } from './trips.js';

const corners = {
  trips: tripCorners,
  household: householdCorners,
  devices: deviceCorners,
  offline: offlineCorners,
  sqlite: sqliteCorners,
  commands: commandCorners,
};
const { values } = parseArgs({ options });

const chosen = Object.entries(corners).filter(([group]) => new RegExp(values.only).test(group));
check(chosen.length > 0, `--only matches one of: ${Object.keys(corners).join(', ')}`);

const groupOf = new Map<string, string>();
const figures = await onEngines(values.engines, async (site) => {
  for (const [group, run] of chosen) {
    await run(site);
    for (const { name } of site.figures) if (!groupOf.has(name)) groupOf.set(name, group);
  }
});

const find = (engine: Engine, name: string) =>
  figures.get(engine)?.find((figure) => figure.name === name);

for (const [group] of chosen) {
  console.log(`\n| ${group} | PostgreSQL | Embedded | Stall |\n|---|---|---|---|`);
  for (const [name] of [...groupOf].filter(([, own]) => own === group)) {
    const [postgres, embedded] = [find('postgres', name), find('embedded', name)];
    const stallMs = postgres?.stallMs ? Math.ceil(postgres.stallMs) : undefined;
    console.log(
      `| ${name} | ${shown(postgres?.ms)} | ${shown(embedded?.ms)} | ${shown(stallMs)} |`,
    );
  }
}
// Idle keep-alive connections would hold the process.
process.exit();
