import { expect, test } from 'vitest';
import { operationsOf } from '../../src/server/contract/operations.js';
import { reportsContract } from './reports/api.js';

const scheme = '{ type: http, scheme: Bearer }';

test.each([
  [
    'staff: [reports:write]',
    'staff: [reports:wrte]',
    'createReport names the permission "reports:wrte"',
  ],
  [
    'staff: [reports:write]',
    'stuff: []',
    'createReport names the security scheme "stuff", which securitySchemes lacks',
  ],
  ['staff: [reports:write]', 'staff: [], sso: []', 'createReport needs both staff and sso'],
  [
    '[{}, {',
    '[{ unused: [] }, {',
    'greet names the security scheme "unused", which Pawl cannot enforce',
  ],
  [scheme, '{ type: http, scheme: basic }', '"staff", which Pawl cannot enforce'],
  [
    'operationId: greet',
    'operationId: greet\n      x-requires: [admin]',
    'greet: x-requires needs a token',
  ],
  ['guest: []', 'guest: [memo]', 'x-roles.guest names the permission "memo"'],
  ['guest: []', 'guest: memos', 'x-roles.guest must be a list'],
  ['guest: []', 'guest: [admin]', 'x-roles.guest cannot include admin'],
  ['guest: []', 'admin: []', 'The role "admin" has every permission already'],
  ['guest: []', 'system: []', 'The role "system" is reserved'],
  ['guest: []', 'memos: []', 'The role "memos" is the name of a permission too'],
  ['guest: []', '"a|b": []', '"a|b" cannot name a role'],
  ['member: [memos]', 'member: [supervisor]', 'includes itself'],
  ['memos: Use memos', 'pawl:memos: Use memos', 'Only the kernel'],
  ['areaId: [reports:read', 'areaId: [read', 'x-device-scopes.areaId names the permission "read"'],
])('a contract with %s changed to %s is refused', async (old, next, message) => {
  await expect(reportsContract([old, next])).rejects.toThrow(message);
});

test("a public document does not make the kernel's operations public", async () => {
  const contract = await reportsContract(['security: [{ staff: [reports:read] }]', 'security: []']);
  const isPublic = Object.fromEntries(operationsOf(contract).map((one) => [one.id, one.public]));
  expect(isPublic).toMatchObject({ listReports: true, createReport: false, getMe: false });
});

test('the docs say who may do what', async () => {
  const { info, paths } = await reportsContract();
  expect(paths['/reports'].post.description).toBe(
    '**Permission:** `reports:write`. **Roles:** `owner`, `admin`, `inspector`, `supervisor`.',
  );
  expect(info.description).toContain(
    '| `reports:approve` | Approve reports | `owner`, `admin`, `supervisor` |',
  );
});
