import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { createClient as generateClient } from '@hey-api/openapi-ts';
import { Validator } from '@seriousme/openapi-schema-validator';
import { createOfflineClient, memoryStorage } from 'pawl/offline';
import { expect, onTestFinished, test } from 'vitest';
import { createProject } from '../project/project.js';

function petShop() {
  const project = createProject();
  const api = join(project.root, 'api');
  cpSync(join(import.meta.dirname, 'petstore'), api, { recursive: true });
  cpSync('templates/tsconfig.json', join(api, 'tsconfig.json'));
  project.write('package.json', JSON.stringify({ type: 'module', pawl: { folder: 'api' } }));
  return project;
}

test('a 3.0 contract in several files, with its own users, is served to outside tools and to a device', async () => {
  const project = petShop();
  await project.pawl('generate');
  await project.typecheck();

  const printed = await project.startPawl('serve').prints(/Docs: /);
  const find = (pattern) => pattern.exec(printed)[1];
  const [baseUrl, token] = [find(/listening on (\S+)/), find(/TOKEN=(\S+)/)];
  expect(baseUrl).toMatch(/\/api\/v3$/);
  const headers = { authorization: `Bearer ${token}` };
  const suggested = [...printed.matchAll(/(?:\$TOKEN" |Docs: )(\S+)/g)].map(([, url]) => url);
  expect(suggested).toEqual(['/pawl/me', '/pets', '/docs'].map((path) => baseUrl + path));
  for (const url of suggested) expect((await fetch(url, { headers })).status, url).toBe(200);

  const document = await (await fetch(`${baseUrl}/openapi.json`)).json();
  expect(document).toMatchObject({ openapi: '3.1.1', info: { version: '1.10' } });
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });

  const output = join(project.root, 'outside');
  await generateClient({ input: document, output, logs: { level: 'silent', file: false } });
  const sdk = await import(join(output, 'index.ts'));
  const { client } = await import(join(output, 'client.gen.ts'));
  client.setConfig({ baseUrl, auth: token });

  const rex = await sdk.addPet({ body: { name: 'Rex', price: 1, nickname: null } });
  expect(rex.data).toEqual({ id: expect.any(String), name: 'Rex', price: 1, nickname: null });
  expect((await sdk.getPet({ path: { petId: rex.data.id } })).data).toEqual(rex.data);
  const free = await sdk.addPet({ body: { name: 'Rex', price: 0 } });
  expect(free.error.errors).toEqual([{ pointer: '/price', detail: 'must be > 0' }]);

  const ann = await sdk.createUser({ body: { username: 'ann' } });
  expect(ann.response.headers.get('location')).toBe(`/api/v3/users/${ann.data.id}`);
  expect((await sdk.getUser({ path: { userId: ann.data.id } })).data.username).toBe('ann');
  const signIn = { email: 'clerk@example.com', password: 'a long enough password' };
  const clerk = await sdk.pawlCreateUser({ body: signIn });
  expect(clerk.response.headers.get('location')).toBe(`/api/v3/pawl/users/${clerk.data.id}`);

  const { contract } = await import(join(project.root, 'api/generated/contract.ts'));
  const device = createOfflineClient({ baseUrl, contract, storage: memoryStorage() });
  onTestFinished(() => device.close());
  expect((await device.signIn(signIn)).error).toBeUndefined();
  await device.POST('/pets', { body: { name: 'Tom', price: 5 } });
  expect(await device.sync()).toBe(true);
  expect((await sdk.listPets()).data.items.map(({ name }) => name)).toEqual(['Rex', 'Tom']);
  expect(device.query('pets').rows).toHaveLength(2);
  const direct = await device.GET('/users/{userId}', { params: { path: { userId: ann.data.id } } });
  expect(direct.data).toEqual(ann.data);
}, 120_000);

test('generate --check fails for a breaking change until it has a version and an upgrade', async () => {
  const project = petShop();
  await project.pawl('generate');
  project.edit(
    'api/paths/pets.yaml',
    'required: [name, price]',
    'required: [name, price, nickname]',
  );
  await project.pawl('generate');
  expect(await project.pawlFails('generate --check')).toMatch(
    /api\/paths\/pets.yaml:22: .* addPet .* body.nickname is now required/,
  );

  project.edit('api/paths/pets.yaml', 'kind: create', 'kind: create, version: 2');
  await project.pawl('generate');
  expect(await project.pawlFails('generate --check')).toContain('upgrades: { 1:');
  project.edit('api/index.ts', 'addPet: write({', 'addPet: write({ upgrades: { 1: (old) => old },');
  await project.pawl('generate --check');
}, 120_000);
