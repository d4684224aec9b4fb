import { mintId } from '../../src/protocol/index.js';
import { runPawl } from '../support/process.js';
import { check } from './http.js';
import { addItems, connectAs, signUp } from './pawl-data.js';
import { startStand } from './stand.js';

const items = Number(process.argv[2] ?? 100_000);
const stand = await startStand();

async function timed(what: string, work: () => Promise<string>) {
  const startMs = performance.now();
  const result = await work();
  const seconds = ((performance.now() - startMs) / 1000).toFixed(1);
  console.log(`${what}: ${seconds} s, ${result}, server's peak ${stand.memoryMb('VmHWM')} MB`);
}

try {
  const tenant = await signUp(stand.origin);
  const { call } = connectAs(tenant);
  const account = { email: 'leaver@example.com', password: mintId() };
  const body = { ...account, name: 'Lee Leaver' };
  const user = await call<{ id: string }>({ method: 'POST', path: '/users', body, status: 201 });
  const { token, tenantId } = await call<Record<'token' | 'tenantId', string>>({
    method: 'POST',
    path: '/sessions',
    body: account,
    status: 201,
  });
  await addItems({ ...tenant, token }, items);
  await stand.sql`update items set notes = 'Ask Lee Leaver' where ordinal % 100 = 0`;
  await stand.sql`analyze`;

  await timed(`Export a user who pushed ${items} items`, async () => {
    const headers = { authorization: `Bearer ${tenant.token}` };
    const response = await fetch(`${stand.origin}/users/${user.id}/export`, {
      method: 'POST',
      headers,
    });
    let [bytes, tail] = [0, ''];
    for await (const chunk of response.body ?? []) {
      bytes += chunk.length;
      tail = (tail + Buffer.from(chunk.subarray(-20))).slice(-20);
    }
    check(tail.endsWith('{"type":"end"}\n'), 'the export is whole');
    return `${Math.round(bytes / 1e6)} MB`;
  });

  await call({ method: 'PATCH', path: `/users/${user.id}`, body: { disabled: true }, status: 200 });
  await timed('Erase that user', async () => {
    const path = `/users/${user.id}/erase`;
    const { redacted } = await call<{ redacted: number }>({
      method: 'POST',
      path,
      body: {},
      status: 200,
    });
    check(redacted > 0, 'the copies are redacted');
    return `${redacted} records redacted`;
  });

  await timed('Delete their list', async () => {
    await call({ method: 'DELETE', path: `/lists/${tenant.listId}`, status: 204 });
    check(
      (await stand.sql`select from items where tenant_id = ${tenantId} limit 1`).length === 0,
      'the items are gone',
    );
    return `${items} items`;
  });

  await timed('Delete the tenant', async () => {
    const { code, output } = await runPawl(['delete-tenant', tenantId, '--confirm', 'Benchmark'], {
      DATABASE_URL: stand.databaseUrl,
    }).exited;
    check(code === 0, output);
    return output.trim();
  });
} finally {
  await stand.stop();
}
