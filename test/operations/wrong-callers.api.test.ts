import { v7 } from 'uuid';
import { beforeAll, describe, expect, test } from 'vitest';
import { examplesIn } from '../../scripts/support/examples.js';
import { named, operations, runExample, storeExamples } from '../support/examples.js';
import { useServer } from '../support/server.js';

const server = useServer();
const guardedByToken = operations.filter((operation) => !operation.public);
const idsOf = (has = () => true) => guardedByToken.filter(has).map(({ id }) => id);
const sampleId = /01900000-[\da-f-]{27}/;
const namesRecord = (operation) => sampleId.test(JSON.stringify(examplesIn(operation, 'path')));

/** Trips are their owner's, as devices and API keys are their user's. The rest is shared in a tenant. */
// A member gets 403 from an admin's operation, whatever the record.
const isPrivate = ({ path, requires }) =>
  !requires.includes('admin') && /^\/(trips|devices|api-keys)\/\{/.test(path);

let owner, reader, revoked, member, memberDevice, viewer, fingerprint;

beforeAll(async () => {
  owner = await server.tenant();
  await storeExamples(owner, operations, v7());
  reader = server.as((await owner.create('/api-keys', { name: 'Reader', readOnly: true })).token);
  revoked = await owner.device();
  await owner.post(`/devices/${revoked.deviceId}/revoke`);
  [member, viewer] = [await owner.colleague(), await owner.colleague()];
  memberDevice = await member.device();
  const { tripId } = examplesIn(named('getTrip'), 'path');
  await owner.put(`/trips/${tripId}/members/${viewer.userId}`, { role: 'viewer' });

  // Every row of the tenant, but for what a device's refused push leaves behind.
  const tables = await server.sql(`select polrelid::regclass::text as name from pg_policy
    where polname = 'pawl_tenant' and polrelid::regclass::text not in ('pawl.outcomes', 'pawl.refused_creates', 'pawl.devices', 'pawl.jobs')`);
  const rows = tables.map(
    ({ name }) => `select t::text from ${name} as t where tenant_id = $1::uuid`,
  );
  const text = `select md5(string_agg(t, '' order by t)) from (${rows.join(' union all ')}) as rows`;
  fingerprint = async () => (await server.sql(text, owner.tenantId))[0].md5;
});

/** Runs the example, which the owner could, and expects that nothing of the owner's tenant changes. */
async function harmless(call) {
  const before = await fingerprint();
  const answer = await call();
  expect(await fingerprint()).toBe(before);
  return answer;
}

const tryAs = (caller, id) => harmless(() => runExample(caller, named(id), v7()));

async function pushAs(device, id) {
  const operation = named(id);
  const mutation = {
    operationId: id,
    params: examplesIn(operation, 'path'),
    body: operation.body?.example,
    version: operation.guarded ? 1 : undefined,
  };
  return (await harmless(() => device.push(mutation)))[0];
}

test('the fingerprint notices a write', async () => {
  await expect(harmless(() => owner.create('/lists', { name: 'New' }))).rejects.toThrow('to be');
});

describe('another tenant', () => {
  test.each(idsOf())('finds and changes nothing with %s', async (id) => {
    const [operation, stranger] = [named(id), await server.tenant()];
    const caller = operation.requires.includes('device') ? await stranger.device() : stranger;
    const { status, text = '' } = await tryAs(caller, id);
    if (namesRecord(operation)) expect(status, text).toBe(404);
    if (operation.method === 'get') expect(text).not.toMatch(sampleId);
    expect(text).not.toMatch(new RegExp(`${owner.tenantId}|${owner.userId}`));
    if (!operation.offline) return;
    const { problem } = await pushAs(await stranger.device(), id);
    // To remove what is not there counts as done.
    if (namesRecord(operation) && (operation.guarded || operation.method !== 'delete'))
      expect(problem.code).toBe('not_found');
  });
});

describe('a member', () => {
  test.each(idsOf(({ requires }) => requires.includes('admin') || requires.includes('device')))(
    'may not call %s',
    async (id) => expect((await tryAs(member, id)).status).toBe(403),
  );

  test.each(idsOf(isPrivate))("does not find another's record with %s", async (id) => {
    expect((await tryAs(member, id)).status).toBe(404);
    if (named(id).offline) expect((await pushAs(memberDevice, id)).problem.code).toBe('not_found');
  });

  test.each(idsOf(({ path, method }) => path.startsWith('/trips/{') && method !== 'get'))(
    'who only views the trip may not call %s',
    async (id) => expect((await tryAs(viewer, id)).status).toBe(403),
  );

  test.each(idsOf(({ requires }) => requires.some((name) => name !== 'device')))(
    "may not call %s with a device's token",
    async (id) => expect((await tryAs(memberDevice, id)).status).toBe(403),
  );
});

test.each(idsOf())(
  'a read-only key only reads, and a revoked device is told so: %s',
  async (id) => {
    expect((await tryAs(reader, id)).status).toBe(named(id).method === 'get' ? 200 : 403);
    expect((await tryAs(revoked, id)).body.code).toBe('device_revoked');
  },
);
