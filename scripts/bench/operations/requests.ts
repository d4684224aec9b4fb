import { addDays } from '../../../src/protocol/index.js';
import type { Operation } from '../../../src/server/contract/operations.js';
import { examplesIn } from '../../support/examples.js';
import { bodyOf, underpricedSale } from './bodies.js';
import { type Answer, type Request, sendByRest, type Values } from './rest.js';
import { creatorOf, named, setterOf } from './spec.js';

export type Tenant = Awaited<ReturnType<typeof openTenant>>;

/** A new tenant with the sample records. With `large`, its requests and their records are large. */
export async function openTenant(origin: string, large: boolean) {
  const example = (operation: Operation, token: string): Request => ({
    operation,
    token,
    params: examplesIn(operation, 'path'),
    query: examplesIn(operation, 'query'),
    body: bodyOf(operation, large),
  });
  const { token } = await sendByRest(origin, example(named('signUp'), ''));
  const run = (id: string, changes?: Partial<Request>) =>
    sendByRest(origin, { ...example(named(id), token), ...changes });
  const changed = (id: string, fields: Values): Values => ({
    ...bodyOf(named(id), large),
    ...fields,
  });
  await run('createSampleData');

  async function newUser() {
    const body = changed('createUser', {});
    await run('createUser', { body });
    return { email: body.email, password: body.password };
  }
  const asNewUser = async () => ({ token: (await run('signIn', { body: await newUser() })).token });

  /** What an operation needs beyond a new record, so that it succeeds and has work to do. */
  const needs: Record<string, (request: Request, record: Answer) => Promise<Partial<Request>>> = {
    signIn: async () => ({ body: await newUser() }),
    signOut: asNewUser,
    changePassword: asNewUser,
    createSampleData: async () => ({ token: (await run('signUp')).token }),
    push: async () => ({ token: (await run('createDevice')).token }),
    readReplica: async () => ({ params: { name: 'sales' }, query: { limit: 2000 } }),
    getTrail: async () => ({ params: { kind: 'trips', recordId: (await run('createTrip')).id } }),
    addManualAccommodation: async ({ body }, { stages }) => ({
      body: { ...body, point: stages[0]?.endPoint },
    }),
    async chooseAccommodation({ params }, { stages, version }) {
      const body = changed('addManualAccommodation', { point: stages[0]?.endPoint });
      await run('addManualAccommodation', { params, body, version });
      return { version: version + 1 };
    },
    async claimReward() {
      const { id } = await run('createItem', { body: changed('createItem', { points: 100 }) });
      await run('completeItem', { params: { itemId: id } });
      return {};
    },
    async resolveReviewItem() {
      await run('createSale', { body: underpricedSale() });
      const { items } = await run('listReviewItems', { query: { status: 'open', limit: 1000 } });
      return { params: { reviewItemId: items.at(-1)?.id } };
    },
  };

  /** Call number `n` of an operation. Its path names records that were stored just for it. */
  async function prepare(operation: Operation, n: number): Promise<Request> {
    const request = example(operation, token);
    const { params, query } = request;
    let record: Answer | undefined;
    for (const name of Object.keys(params)) {
      const creator = creatorOf(name);
      if (name === 'stageId') params[name] = record?.stages[0]?.id;
      else if (name === 'weekday') params[name] = 2 + n;
      else if (name === 'date') params[name] = addDays(String(params[name]), 7 * (n + 1));
      // A module's example names a sample user, who has a balance.
      else if (creator && (name !== 'userId' || operation.builtIn)) {
        record = await sendByRest(origin, await prepare(creator, n));
        params[name] = record.id;
      }
    }
    if (operation.parameters.some(({ name }) => name === 'limit')) query.limit = 1000;
    const setter = setterOf(operation);
    if (setter) await run(setter.id, { params });
    request.version = record?.version;
    return { ...request, ...(await needs[operation.id]?.(request, record as Answer)) };
  }

  return { origin, token, run, prepare };
}
