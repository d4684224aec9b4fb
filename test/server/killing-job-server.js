// A server with a job that kills its process. It prints the name of each job that it starts.
import { writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createServer, defineJob, readSettings, runJob } from 'pawl/server';
import { shippedApi } from '../../dist/api.js';

let killerStarted = false;
const job = (name, run) =>
  runJob(defineJob(name), async () => {
    writeSync(1, `started ${name}\n`);
    await run();
  });
const jobs = [
  job('killer', async () => {
    killerStarted = true;
    // Time for the worker to start the other job, if it is going to.
    await sleep(1000);
    process.kill(process.pid, 'SIGKILL');
  }),
  // It ends only where no killer has started, so it dies whenever it runs beside one.
  job('innocent', async () => {
    await sleep(1000);
    if (killerStarted) await new Promise(() => {});
  }),
];

const { contract, modules } = shippedApi(process.env);
const api = { contract, modules: [{ ...modules[0], jobs }, ...modules.slice(1)] };
const app = await createServer(api, readSettings(process.env));
await app.listen({ host: '127.0.0.1', port: 0 });
writeSync(1, 'listening\n');
