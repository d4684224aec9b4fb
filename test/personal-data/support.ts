import { expect } from 'vitest';

/** The tables in which a text occurs, in any letter case. */
export async function tablesWith(server, text) {
  const tables = await server.sql(
    "select oid::regclass::text as name from pg_class where relkind = 'r' and relnamespace::regnamespace::text in ('pawl', 'public')",
  );
  const rows = tables.map(
    ({ name }) => `select '${name}' as name, to_jsonb(t)::text as json from ${name} as t`,
  );
  const found = (await server.sql(rows.join(' union all '))).filter(({ json }) =>
    json.toLowerCase().includes(text.toLowerCase()),
  );
  return [...new Set(found.map(({ name }) => name))].sort();
}

export async function succeeds(call) {
  const response = await call;
  expect(response.status, response.text).toBeLessThan(300);
  return response.body;
}

export async function erase(admin, userId) {
  await succeeds(admin.patch(`/users/${userId}`, { disabled: true }));
  const { items } = await succeeds(admin.get('/devices'));
  for (const { id } of items.filter((device) => device.userId === userId))
    await succeeds(admin.post(`/devices/${id}/revoke`));
  return succeeds(admin.post(`/users/${userId}/erase`));
}

export async function exportOf(admin, userId) {
  const response = await admin.post(`/users/${userId}/export`);
  expect(response.status, response.text).toBe(200);
  const { text } = response;
  return {
    text,
    lines: text
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  };
}
