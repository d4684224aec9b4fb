import { inspect } from 'node:util';
import { camelCase } from 'change-case';
import { type Contract, operationsOf } from '../../server/app/cli-entry.js';
import type { Resource } from './resource.js';

/** The path that creates a kind's records, with the contract's example of its body. */
function createOf(contract: Contract, kind: string) {
  const operations = operationsOf(contract);
  const list = operations.find(({ replica }) => replica?.of === kind);
  const create = operations.find(({ method, path }) => method === 'post' && path === list?.path);
  if (!create) return undefined;
  const media = contract.paths[create.path]?.post?.requestBody?.content?.['application/json'];
  const { example } = (media ?? {}) as { example?: Record<string, unknown> };
  return example && { ...create, example };
}

/** The code of a valid body for a new record, after the lines that create the records which it refers to. */
function exampleCode(contract: Contract, ownKind: string) {
  const setUp: string[] = [];
  const ids = new Map([['users', 'owner.id']]);
  const missing: string[] = [];

  function bodyOf(kind: string): string {
    const { example = {}, references = [], newIdField } = createOf(contract, kind) ?? {};
    const entries = Object.entries(example)
      .filter(([key]) => key !== newIdField)
      .map(([key, value]) => {
        const target = references.find(([path]) => path.join() === key)?.[1];
        const code = target ? idOf(target) : inspect(value, { depth: null, breakLength: Infinity });
        return `${/^[a-z]\w*$/i.test(key) ? key : inspect(key)}: ${code}`;
      });
    return `{ ${entries.join(', ')} }`;
  }

  function idOf(kind: string): string {
    const known = ids.get(kind);
    if (known) return known;
    ids.set(kind, "''");
    const create = createOf(contract, kind);
    if (create) {
      const [variable, body] = [camelCase(`in ${kind}`), bodyOf(kind)];
      setUp.push(`const ${variable} = await owner.POST('${create.path}', { body: ${body} });`);
      setUp.push(`assert.ok(${variable}.data, ${variable}.error?.detail);`);
      ids.set(kind, `${variable}.data.id`);
    } else missing.push(kind);
    return ids.get(kind) as string;
  }

  return { body: bodyOf(ownKind), setUp, missing };
}

function rolesTest({ many, writers }: Resource, options: string): string {
  if (!writers || writers.roles.includes('member')) return '';
  return `
test('${many.words} are written only by the roles that may', ${options}async () => {
  const { addUser, body } = await setUp();
  const [writer, member] = [await addUser('${writers.roles[0]}'), await addUser('member')];
  assert.equal((await writer.POST('/${many.kebab}', { body })).response.status, 201);
  assert.equal((await member.POST('/${many.kebab}', { body })).error?.code, 'forbidden');
});
`;
}

/** `contract` has the resource already. */
export function testFile(resource: Resource, contract: Contract): string {
  const { one, many } = resource;
  const { body, setUp, missing } = exampleCode(contract, many.camel);
  const options =
    missing.length > 0
      ? `{ todo: 'Make setUp() create a record of ${missing.join(', ')}.' }, `
      : '';
  const [list, record] = [`'/${many.kebab}'`, `'/${many.kebab}/{${one.camel}Id}'`];
  return `import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startTestServer } from 'pawl/testing';
import { contract } from './generated/contract.js';
import api from './index.js';

const server = await startTestServer(api, contract);
after(server.close);

/** A new tenant, and a valid body for a create. */
async function setUp() {
  const { owner, addUser } = await server.addTenant();
${setUp.map((line) => `  ${line}\n`).join('')}  const body = ${body} as const;
  return { owner, addUser, body };
}

test('${many.words} made offline show at once, and reach the server later', ${options}async () => {
  const { owner, body } = await setUp();
  const device = await owner.addDevice();

  device.goOffline();
  const made = await device.POST(${list}, { body });
  assert.partialDeepStrictEqual(device.query('${many.camel}').rows, [{ id: made.id, ...body }]);

  await device.goOnline();
  const { data } = await owner.GET(${list});
  assert.partialDeepStrictEqual(data?.items, [{ id: made.id, ...body }]);
});

test('${many.words} refuse an edit of a version that is gone', ${options}async () => {
  const { owner, body } = await setUp();
  const { data, error } = await owner.POST(${list}, { body });
  assert.ok(data, error?.detail);

  const params = { path: { ${one.camel}Id: data.id }, header: { 'If-Match': owner.tag(data.id) } };
  const first = await owner.PATCH(${record}, { params, body });
  const second = await owner.PATCH(${record}, { params, body });
  assert.equal(first.data?.version, data.version + 1);
  assert.equal(second.error?.code, 'version_mismatch');
});
${rolesTest(resource, options)}`;
}
