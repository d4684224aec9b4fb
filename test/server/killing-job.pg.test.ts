import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { connect, createDatabase } from '../support/database.js';

function startServer(env) {
  const child = spawn(process.execPath, ['test/server/killing-job-server.js'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  const startedJobs = () => [...output.matchAll(/started (\w+)/g)].map(([, name]) => name);
  return { child, closed: once(child, 'close'), output: () => output, startedJobs };
}

test('a job that kills its process fails for good, and a job that died beside it still runs', async () => {
  const database = await createDatabase();
  const sql = connect(database.url);
  onTestFinished(() => sql.end().finally(database.drop));
  const eventually = (read) => expect.poll(read, { timeout: 30_000 });
  // Spares the wait for the leases of a dead server. The killer is due first.
  const endLeases = () => sql`
    update pawl.jobs set run_at = now() - interval '1 s' * (name = 'killer')::int where run_at is not null`;

  let server = startServer(database.env);
  await eventually(server.output).toContain('listening');
  await sql`insert into pawl.jobs (tenant_id, name, correlation_id)
    values (gen_random_uuid(), 'killer', 'test'), (gen_random_uuid(), 'innocent', 'test')`;
  for (const jobs of [['innocent', 'killer'], ['innocent', 'killer'], ['killer']]) {
    expect(await server.closed).toEqual([null, 'SIGKILL']);
    expect(server.startedJobs().sort()).toEqual(jobs);
    await endLeases();
    server = startServer(database.env);
  }

  await eventually(() => sql`select name, run_at, last_error from pawl.jobs`).toEqual([
    { name: 'killer', run_at: null, last_error: expect.stringContaining('ProcessEnded') },
  ]);
  expect(server.startedJobs()).toEqual(['innocent']);
});
