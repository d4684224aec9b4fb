// Compiled beside the files that this contract generates. Each error below must occur.

import { createClient } from 'pawl/client';
import { action, type Handlers, type Input, type Output, Reply, Streamed } from 'pawl/server';
import type { Api } from './contract.js';
import type { operations, paths } from './schema.js';

type Pet = Api['replicas']['pets'];
declare const pet: Pet;
declare const patch: Input<operations['updatePet']>;

export const createdAt: string = pet.createdAt;
// @ts-expect-error a writeOnly field is in no row
pet.pin;
// @ts-expect-error nor in a schema that refers to itself
pet.details?.litter?.[0]?.doorCode;
export const doorCode: string | undefined = patch.body.details?.litter?.[0]?.doorCode;
// @ts-expect-error a readOnly field never reaches the handler
patch.body.createdAt;

export const handlers: Handlers<operations> = {
  search: action(async ({ headers, query }) => ({
    store: headers['X-Store'].toFixed(),
    min: query.filter?.size?.min?.toFixed(),
  })),
  uploadPhotos: action(async ({ body }) => ({ text: await body.files[0]?.text() })),
  putPhoto: action(async ({ body, contentType }) => new Streamed(body, undefined, contentType)),
  getPhoto: action(async () => Uint8Array.of(1)),
  logIn: action(async ({ query }) =>
    query.limit
      ? new Reply({ body: 'Hello', headers: { 'X-Rate-Limit': query.limit } })
      : new Reply({ status: 202 }),
  ),
  logOut: action(async () => {}),
  goHome: action(async () => new Reply({ headers: { Location: '/' } })),
};

export const replies: Output<operations['logIn']>[] = [
  // @ts-expect-error the header is required
  new Reply({ body: 'Hello' }),
  // @ts-expect-error the header is a number
  new Reply({ body: 'Hello', headers: { 'X-Rate-Limit': 'five' } }),
  // @ts-expect-error the contract has no such status
  new Reply({ status: 201 }),
];

const client = createClient<paths>({ baseUrl: '' });
const params = { path: { 'pet-id': '' } };

export async function calls() {
  const added = await client.POST('/pets', { body: { pin: '1' } });
  // @ts-expect-error a writeOnly field is in no answer
  added.data?.pin;
  await client.PATCH('/pets/{pet-id}', { params, body: { name: added.data?.createdAt } });
  // @ts-expect-error a readOnly field cannot be sent
  await client.PATCH('/pets/{pet-id}', { params, body: { createdAt: '' } });
  await client.POST('/photos', { body: new FormData() });
  const photo = await client.GET('/photos', { parseAs: 'blob' });
  const body: Blob = photo.data ?? new Blob();
  await client.PUT('/photos', { body, contentType: 'image/png', parseAs: 'blob' });
  const rows: Pet[] | undefined = (await client.GET('/pets')).data?.items;
  return rows;
}
