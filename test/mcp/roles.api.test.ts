import { v7 } from 'uuid';
import { expect, test } from 'vitest';
import { reportsApi } from '../kernel/reports/api.js';
import { useServer } from '../support/server.js';
import { connectAgent } from './agent.js';

const server = useServer({ api: reportsApi });

test("a role's permissions and a narrowed key decide what is listed and what runs", async () => {
  const owner = await server.tenant();
  const key = await owner.create('/api-keys', { name: 'Agent', permissions: ['reports:read'] });
  const tokens = [owner, await owner.colleague('inspector'), key, await owner.colleague('guest')];
  const agents = await Promise.all(tokens.map(({ token }) => connectAgent(server.url, token)));
  const names = ['listReports', 'createReport', 'approveReport', 'listAudit', 'newIds'];
  const listed = await Promise.all(agents.map((agent) => agent.tools()));
  expect(listed.map((tools) => names.filter((name) => name in tools))).toEqual([
    names,
    ['listReports', 'createReport', 'newIds'],
    ['listReports', 'newIds'],
    ['newIds'],
  ]);
  const [, inspector, narrowed] = agents;
  await inspector.ok('createReport', { body: { id: v7() } });
  expect((await narrowed.refused('createReport', { body: { id: v7() } })).detail).toContain(
    'reports:write',
  );
});
