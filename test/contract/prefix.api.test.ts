import { resolve } from 'node:path';
import { createClient } from 'pawl/client';
import { createOfflineClient, memoryStorage } from 'pawl/offline';
import { action } from 'pawl/server';
import { expect, onTestFinished, test } from 'vitest';
import { readContract } from '../../src/cli/contract/read-contract.js';
import { labApi, quietly } from '../kernel/lab/api.js';
import { startServer } from '../support/server.js';
import { writeContract } from './files.js';

const root = `x-kernel-prefix: /pawl
x-include: [${JSON.stringify(resolve('test/kernel/lab/openapi.yaml'))}]
paths:
  /docs:
    get: { operationId: listDocs, responses: { "204": {} } }
    post:
      operationId: push
      responses:
        "201": &doc { content: { application/json: { schema: { properties: { id: {}, slug: {} } } } } }
  /docs/{slug}:
    parameters: [{ name: slug, in: path, schema: { type: string } }]
    get: { operationId: getDoc, responses: { "200": *doc } }
`;

test('under a prefix, a watch gets its events, and the docs page gives way to the API', async () => {
  const [lab] = labApi()().modules;
  const doc = action(async () => ({ id: '1', slug: 'a b' }));
  const api = {
    contract: await readContract(writeContract({ 'openapi.yaml': root })),
    modules: [
      {
        ...lab,
        handlers: { ...lab.handlers, listDocs: action(async () => {}), push: doc, getDoc: doc },
      },
    ],
  };
  const server = await startServer({ api: () => api, env: quietly });
  onTestFinished(() => server.stop());
  const { token } = await server.tenant();

  const streams = [];
  const client = createClient({
    baseUrl: server.url,
    token,
    kernelPrefix: '/pawl',
    async fetch(request) {
      const response = await fetch(request);
      if (request.url.endsWith('/sync/events')) streams.push(response.status);
      return response;
    },
  });
  const { data: note } = await client.POST('/notes', { body: { title: 'A' } });
  const params = { path: { noteId: note.id } };
  onTestFinished(client.watch('/notes/{noteId}', { params, onRecord() {} }));
  await expect.poll(() => streams).toEqual([200]);

  expect((await client.GET('/docs')).response.status).toBe(204);
  expect((await client.POST('/docs')).response.headers.get('location')).toBe('/docs/a%20b');
  expect((await client.GET('/nothing')).error.detail).toContain('See /pawl/docs.');
  const page = await (await fetch(`${server.url}/pawl/docs`)).text();
  const files = [...page.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, path]) => path);
  expect(files).toContain('/pawl/docs/start.js');
  for (const path of [...files, '/openapi.json', '/pawl/health'])
    expect((await fetch(server.url + path, { method: 'HEAD' })).status, path).toBe(200);

  // The API has taken the id `push` too.
  const contract = { kernelPrefix: '/pawl', operations: {}, replicas: {} };
  const device = createOfflineClient({ baseUrl: server.url, contract, storage: memoryStorage() });
  onTestFinished(() => device.close());
  expect((await device.signIn({ getToken: () => token })).error).toBeUndefined();
});

test('a server does not start if it cannot take writes of the previous version', async () => {
  const api = labApi()();
  api.contract.paths['/cards'].post['x-offline'].version = 4;
  await expect(startServer({ api: () => api, env: quietly })).rejects.toThrow(
    'createCard is at version 4, so writes that apps queued at version 3 would be refused',
  );
});
