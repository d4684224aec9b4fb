import { v7 } from 'uuid';
import { expect, test } from 'vitest';
import { urlOf } from '../../scripts/support/examples.js';
import { methods } from '../../src/server/contract/document.js';
import { named, operations, runExample, storeExamples } from '../support/examples.js';
import { useServer } from '../support/server.js';

const server = useServer();

test.each(operations.map(({ id }) => id))('the example of %s runs', async (id) => {
  const [operation, unique] = [named(id), v7()];
  const needsPassword = ['signIn', 'changePassword', 'changeEmail'].includes(id);
  const owner = needsPassword
    ? server.as((await runExample(server.as(), named('signUp'), unique)).body.token)
    : await server.tenant();
  await storeExamples(owner, [operation], unique);
  if (id === 'eraseUser') await owner.patch(urlOf(named('updateUser')), { disabled: true });
  const response = await runExample(
    operation.requires.includes('device') ? await owner.device() : owner,
    operation,
    unique,
  );
  expect(response.status, response.text).toBe(operation.success.status);
});

test('every operation has a summary, a tag and its errors, and /openapi.json serves them', async () => {
  const served = (await server.as().get('/openapi.json')).body;
  const all = Object.values(served.paths).flatMap((item) =>
    methods.flatMap((method) => item[method] ?? []),
  );
  expect([served.openapi, all.length]).toEqual(['3.1.0', operations.length]);
  expect(
    all.filter(({ summary, tags, responses }) => !summary || tags?.length !== 1 || !responses[400]),
  ).toEqual([]);
});
