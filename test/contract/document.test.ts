import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { readContract } from '../../src/cli/contract/read-contract.js';
import { writeGenerated } from '../../src/cli/contract/write-generated.js';
import { markedFields } from '../../src/server/contract/document.js';
import { operationsOf } from '../../src/server/contract/operations.js';
import { writeContract } from './files.js';

const plain = `openapi: 3.1.0
info: { title: Bins, version: "1" }
paths:
  /bins/{binId}:
    get:
      operationId: getBin
      description: |
        Two
        lines, naïve.
      parameters:
        - { name: binId, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: A bin.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Bin" }
components:
  schemas:
    Bin:
      type: object
      properties:
        label: { type: string }
`;

const read = (text, others = {}) =>
  readContract(writeContract({ 'openapi.yaml': text, ...others }));
function generate(text) {
  const path = writeContract({ 'openapi.yaml': text });
  return writeGenerated(path, `${path}.generated`, { check: true });
}
const inRoot = (line) => ['paths:', `${line}\npaths:`];
const inItem = (line) => ['    get:', `    ${line}\n    get:`];
const inOperation = (line) => ['      operationId', `      ${line}\n      operationId`];
const toRef = (ref) => ['#/components/schemas/Bin', ref];

test.each([
  [['openapi: 3.1.0', 'swagger: "2.0"'], 1, 'This is Swagger 2.0'],
  [['3.1.0', '3.2.0'], 1, 'not 3.2.0. Write openapi: 3.1.0'],
  [['label: { type: string }', 'label: {}\n        label: {}'], 24, 'keys must be unique'],
  [['Bins', '!include title.txt'], 2, 'Unresolved tag'],
  [inRoot('component: {}'), 3, 'Did you mean components?'],
  [inRoot('x-kernel-prefx: /pawl'), 3, 'looks like a misspelt x-kernel-prefix'],
  [inRoot('x-kernel-prefix: pawl/'), 3, 'must be a path such as /pawl'],
  [inRoot('x-include: [gone.yaml]'), 3, 'names gone.yaml, which is missing'],
  [inRoot('webhooks: { full: { post: { responses: {} } } }'), 3, 'rename this to x-webhooks'],
  [
    inRoot('jsonSchemaDialect: http://json-schema.org/draft-07/schema'),
    3,
    'Remove jsonSchemaDialect',
  ],
  [inRoot('servers:\n  - url: /v1\n  - url: /v2'), 5, 'the path of the first server, /v1'],
  [inRoot('servers: [{ url: "/{stage}" }]'), 3, 'Declare it under variables'],
  [inRoot('servers: [{ url: example.com/v1 }]'), 3, 'Write a URL such as'],
  [['paths:', 'paths:\n  /lid: { head: { responses: {} } }'], 4, 'answers HEAD for every GET'],
  [inItem('x-offline: { kind: merge }'), 5, 'does nothing here. Write it on an operation'],
  [inOperation('servers: [{ url: /other }]'), 6, 'One server serves every operation'],
  [inOperation('callbacks: { done: {} }'), 6, 'rename this to x-callbacks'],
  [inOperation('secutiry: []'), 6, 'Did you mean security?'],
  [inOperation('x-requires: [root]'), 6, 'x-requires takes'],
  [inOperation('x-bodyLimit: 5'), 6, 'looks like a misspelt x-body-limit'],
  [['      operationId: getBin\n', ''], 5, 'Add: operationId: getBinsByBinId'],
  [['name: binId', 'name: id'], 11, 'Each {name} in a path needs a parameter'],
  [['required: true', 'requried: true'], 11, 'Did you mean required?'],
  [['description: A bin.', 'links: { a: { operationId: getBins } }'], 14, 'names no operation'],
  [['label: { type: string', 'label: { x-reff: users, type: string'], 23, 'a misspelt x-ref'],
  [toRef('#/components/schemas/Bins'), 17, 'There is nothing at #/components/schemas/Bins'],
  [['{ $ref: "#/components/schemas/Bin" }', '\n                $ref: #/a'], 18, 'Put it in quotes'],
  [['/bins/{binId}', '/bins/{binId'], 4, 'close each brace'],
  [['label: { type: string }', 'label:'], 23, 'Give label a schema'],
  [['label: { type: string', 'label: { pattern: "(", type: string'], 23, 'The pattern ( must be'],
  [inOperation('x-body-limit: 10MB'), 6, 'x-body-limit, in bytes, must be a whole number'],
  [
    [/(responses:.*)application\/json/s, 'x-mcp: true\n      $1image/png'],
    5,
    'cannot be an MCP tool',
  ],
  [['  schemas:', '  schemas:\n    Unused: { properties: { a: text } }'], 20, 'invalid property a'],
  [toRef('./bin.yaml'), 17, 'There is nothing at ./bin.yaml'],
  [
    ['/bins/', '/users/'],
    4,
    'its own path /users/{binId}. To keep yours, add this line to the root file: x-kernel-prefix: /pawl',
  ],
])('%j is refused at line %i', async ([from, to], line, message) => {
  const error = await generate(plain.replace(from, to)).catch((error) => error);
  const lines = String(error.message).split('\n');
  expect(
    lines.filter((text) => text.includes(`/openapi.yaml:${line}: `)).join(),
    error.message,
  ).toContain(message);
});

test("the kernel's operations and components give way to a team's names", async () => {
  const contract = await read(plain.replace('getBin', 'createUser').replaceAll(/\bBin\b/g, 'User'));
  expect(contract.components.schemas.User.properties).toEqual({ label: { type: 'string' } });
  expect(contract.components.schemas.PawlUser.properties).toHaveProperty('email');
  expect(contract.paths['/users'].post.operationId).toBe('pawlCreateUser');
});

test('a field in a oneOf counts as a reference', () => {
  const owner = { oneOf: [{ type: 'string', format: 'uuid', 'x-ref': 'users' }, { type: 'null' }] };
  expect(markedFields({ properties: { owner } }, 'x-ref')).toEqual([[['owner'], 'users']]);
});

test('a fault in another file is reported with that file and line', async () => {
  const item = 'get:\n  operationId: getLid\n  responses:\n    "204": {}\nputt: {}\n';
  const root = plain.replace('paths:', 'paths:\n  /lid: { $ref: more/lid.yaml }');
  await expect(read(root, { 'more/lid.yaml': item })).rejects.toThrow(/more\/lid.yaml:5: .*putt/);
  await expect(read(root, { 'more/lid.yaml': 'a: b\n c: d' })).rejects.toThrow(
    /more\/lid.yaml:\d: /,
  );

  const including = `${plain}x-include: [b.yaml]`;
  await expect(read(including, { 'b.yaml': 'paths: {}\nservers: [{ url: /b }]' })).rejects.toThrow(
    /b.yaml:2: .* Move servers to the root file/,
  );
  await expect(
    read(including, { 'b.yaml': 'components:\n  schemas:\n    Bin: {}' }),
  ).rejects.toThrow(/b.yaml:3: .* Bin is also declared at .*openapi.yaml:20/);
});

test('a reference to a URL is refused, and not fetched', async () => {
  let requests = 0;
  const host = createServer((_, response) => response.end(`{"title":"${++requests}"}`));
  await new Promise((resolve) => host.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void host.close());
  const url = `http://127.0.0.1:${host.address().port}/bin.json`;
  await expect(read(plain.replace(...toRef(url)))).rejects.toThrow(
    `:17: Pawl does not fetch ${url}`,
  );
  expect(requests).toBe(0);
});

test('however a contract is saved, it gives the same document', async () => {
  const anchored = plain
    .replace('schema: { type: string }', 'schema: &text { type: string }')
    .replace('label: { type: string }', 'label: { <<: *text }')
    .replace('"200"', '200');
  const expected = await read(plain);
  for (const text of [
    `\ufeff${plain.replaceAll('\n', '\r\n')}`,
    Buffer.from(`\ufeff${plain}`, 'utf16le'),
    `\ufeff${JSON.stringify(parse(plain), null, '\t')}`,
    anchored,
  ])
    expect(await read(text)).toEqual(expected);
});

test('references may name path items, places in paths, and files that two includes share', async () => {
  const uses = (name) => `paths:
  /${name}:
    get:
      operationId: ${name}
      responses:
        "200": { content: { application/json: { schema: { $ref: shared/Lid.yaml } } } }`;
  const root = plain
    .replace(
      'paths:',
      'x-include: [a.yaml, b.yaml]\npaths:\n  /old/{binId}: { $ref: "#/components/pathItems/Old" }',
    )
    .concat(`  pathItems:
    Old:
      get:
        operationId: getOldBin
        parameters: [{ $ref: "#/paths/~1bins~1%7BbinId%7D/get/parameters/0" }]
        responses:
          "200": { $ref: "#/paths/~1bins~1{binId}/get/responses/200" }
`);
  const contract = await read(root, {
    'a.yaml': `openapi: 3.0.0\n${uses('a')}`,
    'b.yaml': `openapi: 3.0.0\n${uses('b')}`,
    'shared/Lid.yaml': 'type: string\nnullable: true',
  });
  const byId = Object.fromEntries(operationsOf(contract).map((each) => [each.id, each]));
  expect(byId.getOldBin.success.json).toBe(byId.getBin.success.json);
  expect(byId.getOldBin.parameters).toMatchObject([{ name: 'binId' }]);
  expect(byId.a.success.json).toBe(byId.b.success.json);
  expect(contract.components.schemas.Lid).toEqual({ type: ['string', 'null'] });
});

test('under a prefix, the kernel keeps its own components where the team has taken their names', async () => {
  const own =
    '  responses:\n    NotFound: { description: Ours. }\n  schemas:\n    Id: { type: integer }';
  const contract = await read(`${plain.replace('  schemas:', own)}x-kernel-prefix: /_/pawl`);
  const { components, paths } = contract;
  expect(components.schemas.Id).toEqual({ type: 'integer' });
  expect(components.schemas.User.properties.id.$ref).toBe('#/components/schemas/PawlId');
  expect(paths['/bins/{binId}'].get.responses[404].$ref).toBe(
    '#/components/responses/PawlNotFound',
  );
  expect(Object.keys(paths).filter((path) => !path.startsWith('/_/pawl/'))).toEqual([
    '/bins/{binId}',
  ]);
});

test("a component that is in a file keeps the name that the team gave it, and other tools' options pass", async () => {
  const union = `    Cat: { $ref: parts/cat.yaml }
    Serial: { $ref: parts/Id.yaml }
    Animal:
      x-rel: pets
      description: { $ref: parts/animal.md }
      oneOf: [{ $ref: "#/components/schemas/Cat" }]
      discriminator: { propertyName: kind, mapping: { cat: parts/cat.yaml } }
`;
  const { components } = await read(plain + union, {
    'parts/cat.yaml': 'type: object',
    'parts/Id.yaml': 'type: integer',
    'parts/animal.md': 'Any: animal.',
  });
  expect(components.schemas).toMatchObject({
    Cat: { type: 'object' },
    Serial: { type: 'integer' },
    Id: { format: 'uuid' },
    Animal: {
      description: 'Any: animal.',
      oneOf: [{ $ref: '#/components/schemas/Cat' }],
      discriminator: { mapping: { cat: '#/components/schemas/Cat' } },
    },
  });
});

test("a reference to a copy of the kernel's file means the kernel's component", async () => {
  const { components } = await read(
    plain.replace(...toRef('kernel/common.yaml#/components/schemas/Id')),
    {
      'kernel/common.yaml': 'components: { schemas: { Id: { type: string } } }',
    },
  );
  expect(components.schemas.Id.format).toBe('uuid');
});
