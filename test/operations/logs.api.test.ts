import { sql } from 'drizzle-orm';
import Fastify from 'fastify';
import { defineJob, pawl, readSettings, runJob } from 'pawl/server';
import { expect, onTestFinished, test } from 'vitest';
import { createCaller } from '../support/caller.js';
import { createMigratedDatabase } from '../support/templates.js';
import { withListSteps } from './holdable.js';

const secret = 'planted-secret';
const failing = defineJob('test.failing');

/** Each fails with an error that quotes its input. */
const failures = {
  cast: (db, text) => db.execute(sql`select ${text}::text::int`),
  detail: (db, text) =>
    db.execute(
      sql`insert into lists (id, name, ordinal) values (gen_random_uuid(), ${text}, null)`,
    ),
  parse: async (_, text) => JSON.parse(text),
  frames: (_, text) => Promise.reject(new Error(`Two lines\n    at ${text}`)),
  bare: (_, text) => Promise.reject(text),
};

const api = withListSteps(
  {
    query: async ({ body: { name } }, _, db) => failures[name.split(' ')[1]]?.(db, name),
    apply({ body: { name } }, blank, { enqueue }) {
      enqueue(failing, name);
      return { ...blank, name };
    },
  },
  [runJob(failing, (name, { query }) => query((db) => failures.cast(db, name)))],
);

/** Mounted in an app whose own logger would write all that an error holds. */
async function startLogged(env) {
  const database = await createMigratedDatabase();
  const lines = [];
  const stream = { write: (line) => lines.push(JSON.parse(line)) };
  const app = Fastify({ logger: { level: 'debug', stream, serializers: { req: () => ({}) } } });
  const settings = readSettings({ ...database.env, PAWL_SIGNUP: 'open', ...env });
  await app.register(pawl, { ...api({}), settings });
  const server = { url: await app.listen({ host: '127.0.0.1', port: 0 }), conforms() {} };
  onTestFinished(() => app.close().finally(database.drop));
  const account = { tenantName: secret, email: `${secret}@example.com`, password: secret };
  const { token, tenantId } = await createCaller(server).create('/signup', account);
  return { app, lines, owner: createCaller(server, token, { tenantId }) };
}

test('logs have the correlation id and the place of a failure, and nothing that was sent', async () => {
  const { app, lines, owner } = await startLogged();
  const device = await owner.device();
  for (const way of Object.keys(failures)) {
    const [body, headers] = [{ name: `${secret} ${way}` }, { 'x-correlation-id': way }];
    expect((await owner.get(`/lists?key=${secret}`)).status).toBe(422);
    expect((await owner.post('/lists', body, { headers })).status).toBe(500);
    await device.send([{ seq: 1, id: crypto.randomUUID(), operationId: 'createList', body }]);
  }
  await owner.post('/lists', `{"name": ${secret}`);
  await owner.get(`/lists/${secret}?cursor=${secret}`);
  await owner.create('/lists', { name: secret }, { headers: { 'x-correlation-id': 'queued' } });
  const lastErrors = async () =>
    (await app.pawl.store.db.batch([{ text: 'select last_error from pawl.jobs' }])).join();
  await expect.poll(lastErrors, { timeout: 15_000 }).toContain('22P02');

  const written = JSON.stringify(lines) + (await lastErrors());
  for (const planted of ['planted', owner.token, device.token])
    expect(written).not.toContain(planted);
  const line = (msg, id) => lines.find((line) => line.msg === msg && line.correlationId === id);
  expect(line('a request failed', 'detail').err.cause).toMatchObject({
    code: '23502',
    text: expect.stringContaining('"ordinal"'),
  });
  expect(line('a request failed', 'frames').err.frames[0]).toContain('logs.api.test.ts');
  expect(line('a job failed', 'queued').err.cause.code).toBe('22P02');
  expect(line('answered', 'queued')).toMatchObject({
    operation: 'createList',
    status: 201,
    tenantId: owner.tenantId,
  });
  expect(lines.filter(({ msg }) => msg === 'a pushed mutation failed')).toHaveLength(5);
});

test('PAWL_LOG_ERROR_TEXT=on adds the messages', async () => {
  const { lines, owner } = await startLogged({ PAWL_LOG_ERROR_TEXT: 'on' });
  await owner.post('/lists', { name: `${secret} frames` });
  expect(lines.find(({ err }) => err).err.text).toContain(secret);
});
