import { readFileSync } from 'node:fs';
import { type Api, defineKind, defineModule, type Handlers, list, read, write } from 'pawl/server';
import type { operations } from './generated/schema.js';
import { petsTable, usersTable } from './tables.js';

const pets = defineKind({ name: 'pets', table: petsTable, present: (pet) => pet });
const customers = defineKind({ name: 'customers', table: usersTable, present: (user) => user });

const handlers = {
  listPets: list({ of: pets }),
  getPet: read({ record: ({ params }) => pets.read(params.petId) }),
  addPet: write({
    locks: ({ body }) => pets.create(body.id),
    apply: ({ body: { name, price, nickname = null } }, blank) => ({
      ...blank,
      name,
      price,
      nickname,
    }),
  }),
  getUser: read({ record: ({ params }) => customers.read(params.userId) }),
  createUser: write({
    locks: () => customers.create(),
    apply: ({ body }, blank) => ({ ...blank, username: body.username }),
  }),
} satisfies Handlers<operations>;

const migrations = new URL('migrations', import.meta.url);

export default {
  contract: JSON.parse(readFileSync(new URL('generated/openapi.json', import.meta.url), 'utf8')),
  modules: [defineModule({ name: 'shop', migrations, kinds: [pets, customers], handlers })],
} satisfies Api;
