import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineKind, defineModule, list, violation, write } from 'pawl/server';
import { bundle } from '../../../scripts/support/page.js';
import { readContract } from '../../../src/cli/contract/read-contract.js';
import { checksModuleOf, operationsOf } from '../../../src/server/app/cli-entry.js';
import { tableOf } from '../../lists/support.js';
import { cratesTable, docksTable } from './tables.js';

// One API in three releases, on the same tables. The second only adds fields to a crate. The third
// renames `label` to `name`, and requires a `weight`.

const [text, number] = [{ type: 'string' }, { type: 'integer' }];
const json = (schema) => ({ content: { 'application/json': { schema } } });
const answer = (schema) => ({ description: 'Done.', ...json(schema) });
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const object = (required, optional) => ({
  type: 'object',
  required: Object.keys(required),
  properties: { ...required, ...optional },
});

function resource(name, Name, { version, row, input }) {
  const page = object({
    items: { type: 'array', items: ref(Name) },
    nextCursor: ref('NextCursor'),
  });
  const operations = {
    get: {
      operationId: `list${Name}s`,
      'x-replica': { of: name, window: 'all', limit: 1000, version },
      responses: { 200: answer(page) },
    },
    post: {
      operationId: `create${Name}`,
      'x-offline': { kind: 'create', version },
      requestBody: { required: true, ...json(object(input, { id: ref('NewId') })) },
      responses: { 201: answer(ref(Name)) },
    },
  };
  return { operations, row: object({ id: ref('Id'), ...row }) };
}

async function contractOf(crate) {
  const crates = resource('crates', 'Crate', crate);
  const docks = resource('docks', 'Dock', { row: {}, input: {} });
  const document = {
    info: { title: 'Depot', version: '1' },
    paths: { '/crates': crates.operations, '/docks': docks.operations },
    components: { schemas: { Crate: crates.row, Dock: docks.row } },
  };
  const folder = mkdtempSync(join(tmpdir(), 'pawl-depot-'));
  writeFileSync(join(folder, 'openapi.yaml'), JSON.stringify(document));
  return readContract(join(folder, 'openapi.yaml')).finally(() =>
    rmSync(folder, { recursive: true }),
  );
}

const crates = defineKind({
  name: 'crates',
  table: cratesTable,
  present: (crate) => ({ ...crate, label: crate.name }),
});
const docks = defineKind({ name: 'docks', table: docksTable, present: (dock) => dock });

/** Names that the server refuses. */
export const banned = new Set();

/** The weight that the database's migration gave to older crates. An app can only guess it. */
export const migratedWeight = 7;

const renamed = ({ label, ...rest }) => ({ ...rest, name: label, weight: 1 });

/** The third release's. Its handler has the same function for writes. */
export const upgrades = {
  rows: { crates: { 1: renamed } },
  writes: { createCrate: { 1: ({ params, body }) => ({ params, body: renamed(body) }) } },
};

async function release(crate) {
  const handlers = {
    listCrates: list({ of: crates }),
    listDocks: list({ of: docks }),
    createDock: write({ locks: ({ body }) => docks.create(body.id), apply: (_, blank) => blank }),
    createCrate: write({
      locks: ({ body }) => crates.create(body.id),
      apply({ body: { label, name = label, weight = migratedWeight } }, blank) {
        if (banned.has(name)) throw violation('banned', 'Not this one.');
        return { ...blank, name, weight };
      },
      upgrades: crate.version && upgrades.writes.createCrate,
    }),
  };
  const migrations = new URL('drizzle', import.meta.url);
  const module = defineModule({ name: 'depot', migrations, kinds: [crates, docks], handlers });
  return { contract: await contractOf(crate), modules: [module] };
}

const third = { name: text, weight: number };

export const releases = {
  first: await release({ row: { label: text }, input: { label: text } }),
  wider: await release({ row: { label: text, weight: number }, input: { label: text } }),
  renamed: await release({ version: 2, row: third, input: third }),
};

/** What `pawl generate` writes for each release's app. */
export const tables = {};
for (const [name, { contract }] of Object.entries(releases)) {
  const stdin = {
    contents: checksModuleOf(operationsOf(contract)),
    resolveDir: process.cwd(),
    loader: 'ts',
  };
  const checks = Buffer.from(await bundle('', { stdin })).toString('base64');
  const { check } = await import(`data:text/javascript;base64,${checks}`);
  tables[name] = { ...tableOf(contract), check };
}
