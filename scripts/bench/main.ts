import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { findChromium } from '../support/programs.js';
import { sizeName, sizeReport } from './browser/size.js';
import { browserBench, pageOrigin, queueName } from './browser/workloads.js';
import { type Couch, openCouch } from './couch-sides.js';
import { check } from './http.js';
import { listBench, listReportName } from './lists.js';
import { alternate, tableHead, tableRow } from './measure.js';
import { seeds, serverWorkloads } from './server-workloads.js';
import { startStand } from './stand.js';
import { watchWorkloads } from './watches.js';

const { values } = parseArgs({
  options: {
    only: { type: 'string', default: '' },
    seconds: { type: 'string', default: '3' },
    rounds: { type: 'string', default: '5' },
  },
});
const timing = { seconds: Number(values.seconds), rounds: Number(values.rounds) };
const chosen = new RegExp(values.only, 'i');

const { COUCHDB_URL } = process.env;
if (!COUCHDB_URL)
  console.log(
    'Without COUCHDB_URL (such as http://admin:admin@127.0.0.1:5984) CouchDB and PouchDB do not run.',
  );
const couch = COUCHDB_URL ? await openCouch(COUCHDB_URL) : undefined;
const hasChromium = !!findChromium();
if (!hasChromium)
  console.log('Without Chromium, on the PATH or in CHROMIUM_PATH, its rows do not run.');
const stand = await startStand({ PAWL_CORS_ORIGINS: pageOrigin });
const seeded = seeds(stand);
const browser = browserBench(stand, couch as Couch, seeded.withItems);
const lists = listBench(stand, couch as Couch);
try {
  console.log(
    `${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}. Median (range) of ${timing.rounds} rounds of ${timing.seconds} s.\n`,
  );
  // A whole run has all rows stored from the start. With --only, a workload stores those that it needs.
  if (!values.only) await seeded.withTrips().then(seeded.withItems);
  const workloads = [
    ...serverWorkloads(stand, couch as Couch, seeded),
    ...(hasChromium ? browser.workloads : []),
    ...watchWorkloads(stand),
    // Last, so that the other rows are measured with 100,000 items stored, and not twice as many.
    ...lists.workloads,
  ];
  const names = [...workloads.map(({ name }) => name), listReportName, queueName, sizeName];
  check(
    names.some((name) => chosen.test(name)),
    `--only matches one of: ${names.join('; ')}`,
  );
  console.log(tableHead);
  for (const workload of workloads.filter(({ name }) => chosen.test(name))) {
    const sides = [
      await workload.pawl(),
      ...(couch || workload.hasOwnPeer ? [await workload.peer()] : []),
    ];
    const [ours = [], theirs] = await alternate(sides, timing);
    console.log(tableRow(workload, ours, theirs));
  }
  if (chosen.test(listReportName)) console.log(`\n${await lists.report()}`);
  if (hasChromium && chosen.test(queueName)) console.log(`\n${await browser.queueReport(timing)}`);
  if (chosen.test(sizeName)) console.log(`\n${await sizeReport()}`);
  if (process.platform === 'linux')
    console.log(`\nThe server's peak memory: ${stand.memoryMb('VmHWM')} MB (limit 250).`);
} finally {
  await browser.close();
  await stand.stop();
  await couch?.close();
}
// Idle keep-alive connections would hold the process.
process.exit();
