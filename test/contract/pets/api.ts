import { fileURLToPath } from 'node:url';
import { jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import {
  action,
  defineKind,
  defineModule,
  list,
  mergePatch,
  Reply,
  read,
  recordColumns,
  recordKeys,
  Streamed,
  write,
} from 'pawl/server';
import { readContract } from '../../../src/cli/contract/read-contract.js';

const petsTable = pgTable(
  'pets',
  {
    ...recordColumns(),
    name: text('name').notNull(),
    status: text('status').notNull(),
    pin: text('pin'),
    details: jsonb('details'),
  },
  (t) => recordKeys(t),
);

// All of it, so that only the contract keeps `pin` out of answers.
export const pets = defineKind({ name: 'pets', table: petsTable, present: (pet) => pet });

const pet = ({ params }) => pets.byId(params['pet-id']);
const empty = { name: '', pin: null, details: null };

const handlers = {
  listPets: list({ of: pets }),
  getPet: read({ record: pet }),
  addPet: write({
    locks: ({ body }) => pets.create(body.id),
    apply: ({ body }, blank) => ({ ...empty, ...blank, ...body, id: blank.id }),
  }),
  putPet: write({
    locks: ({ params }) => pets.upsert(params['pet-id']),
    apply: ({ body }, { existing, blank }) => ({ ...(existing ?? blank), ...empty, ...body }),
  }),
  updatePet: write({ locks: pet, apply: ({ body }, old) => mergePatch(old, body) }),
  deletePet: write({ locks: pet, apply: () => null }),
  adoptPet: write({ locks: pet, apply: (_, old) => ({ ...old, status: 'sold' }) }),
  putLine: write({ locks: () => ({}), apply: () => ({}), respond: ({ params }) => params }),
  search: action(async ({ query, headers }) => ({ ...query, ...headers })),
  putPhoto: action(
    async ({ body, contentType }) =>
      new Streamed(await Array.fromAsync(body), undefined, contentType),
  ),
  uploadPhotos: action(async ({ body }) => ({
    ...body,
    files: await Promise.all(body.files.map(async (file) => `${file.name}: ${await file.text()}`)),
  })),
  getPhoto: action(async () => Uint8Array.of(0xff, 0)),
  logIn: action(async ({ query: { limit } }) =>
    limit === 0
      ? new Reply({ status: 202 })
      : new Reply({ body: 'Hello', headers: { 'X-Rate-Limit': limit } }),
  ),
  logOut: action(async () => {}),
  goHome: action(async () => new Reply({ headers: { Location: '/pets' } })),
};

export const petsContract = () =>
  readContract(fileURLToPath(new URL('openapi.yaml', import.meta.url)));

export const petsApi = async () => ({
  contract: await petsContract(),
  modules: [
    defineModule({
      name: 'pets',
      migrations: new URL('drizzle', import.meta.url),
      kinds: [pets],
      handlers,
    }),
  ],
});
