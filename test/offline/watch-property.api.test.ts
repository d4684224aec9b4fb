import * as fc from 'fast-check';
import { contract } from 'pawl/contract';
import { memoryStorage, Refusal, StorageError } from 'pawl/offline';
import { expect, test } from 'vitest';
import { useServer } from '../support/server.js';
import { allOf, deviceOf, holdAnswer, withFields } from './harness.js';

const server = useServer({ env: { PAWL_LOG_LEVEL: 'silent' } });
const replicas = ['lists', 'items'];

/** Between them they read another row, another replica and all rows, and refuse by what they find. */
const effects = {
  createItem({ newId: id, body }, local) {
    if (local.get('lists', body.listId)) local.put('items', { id, notes: null, ...body });
  },
  updateItem({ params, body }, local) {
    const item = local.get('items', params.itemId);
    if (item) local.put('items', { ...item, ...body });
  },
  deleteItem: ({ params }, local) => local.remove('items', params.itemId),
  completeItem({ params }, local) {
    const item = local.get('items', params.itemId);
    if (!item) return;
    if (item.points === 0) throw new Refusal('validation_failed', 'It has no points.');
    const notes = item.points > 1 ? (local.get('lists', item.listId)?.name ?? null) : null;
    local.put('items', { ...item, notes, points: item.points - 1 });
  },
  uncompleteItem({ params }, local) {
    const [item, [first]] = [local.get('items', params.itemId), local.all('items')];
    if (item) local.put('items', { ...item, title: first.title });
  },
  updateList({ params, body }, local) {
    const list = local.get('lists', params.listId);
    if (list) local.put('lists', { ...list, ...body });
  },
};

/** The items after every write, worked out from nothing. A Map keeps the order of creation. */
function replay(stored, writes) {
  const tables = Object.fromEntries(
    replicas.map((name) => [name, new Map(stored(name).map((row) => [row.id, row]))]),
  );
  const local = {
    get: (name, id) => tables[name].get(id),
    all: (name) => [...tables[name].values()],
    put: (name, row) => tables[name].set(row.id, row),
    remove: (name, id) => tables[name].delete(id),
  };
  for (const { operationId, params, body } of writes) {
    try {
      effects[operationId]({ params, body, newId: body?.id }, local);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return local.all('items');
}

const titles = ['a', 'A', 'b', 'é', 'Ez', 'f'];
const plain = (text) => text.toLowerCase().replace('é', 'e');
const ascending = (a, b) => Number(a > b) - Number(a < b);
const byTitle = (a, b) => ascending(plain(a.title), plain(b.title));
const byPoints = (a, b) => a.points - b.points;
const isEven = ({ points }) => points % 2 === 0;

/** Each query, with what it means for rows that are in the order of their creation. */
const queries = [
  [{}, (rows) => rows],
  [{ descending: true, limit: 3 }, (rows) => rows.toReversed().slice(0, 3)],
  [{ sort: 'title', limit: 2 }, (rows) => rows.toSorted(byTitle).slice(0, 2)],
  [{ sort: '-title' }, (rows) => rows.toSorted(byTitle).toReversed()],
  [
    { 'points.gte': 1, sort: '-points,title', limit: 4 },
    (rows) =>
      rows
        .filter(({ points }) => points >= 1)
        .toSorted((a, b) => byPoints(b, a) || byTitle(a, b))
        .slice(0, 4),
  ],
  [
    { q: 'A', points: [0, 1, 2] },
    (rows) => rows.filter((row) => /a/i.test(row.title + (row.notes ?? '')) && row.points < 3),
  ],
  [
    { where: { notes: null, points: 1 } },
    (rows) => rows.filter((row) => row.notes === null && row.points === 1),
  ],
  [
    { where: isEven, sort: byPoints, descending: true, limit: 3 },
    (rows) => rows.filter(isEven).toSorted(byPoints).toReversed().slice(0, 3),
  ],
  [
    { sort: 'notes' },
    (rows) => [
      ...rows.filter(({ notes }) => notes).toSorted((a, b) => a.notes.localeCompare(b.notes)),
      ...rows.filter(({ notes }) => !notes),
    ],
  ],
];

const index = fc.nat(20);
const fields = fc.record({ title: fc.constantFrom(...titles), points: fc.nat(3) });
const write = fc.record({
  kind: fc.constantFrom(
    'create',
    'update',
    'update',
    'delete',
    'complete',
    'complete',
    'copy',
    'rename',
  ),
  tab: fc.nat(1),
  index,
  fields,
});
const elsewhere = [fc.constantFrom('create', 'update', 'update', 'delete'), index, fields];
const step = (weight, name, ...values) => ({
  weight,
  arbitrary: fc.tuple(fc.constant(name), ...values),
});
const steps = fc.array(
  fc.oneof(
    step(10, 'write', fc.array(write, { minLength: 1, maxLength: 3 })),
    step(2, 'failToSave', write),
    step(3, 'cancel', index),
    step(3, 'writeElsewhere', ...elsewhere),
    step(3, 'refreshUnder', fc.array(write, { minLength: 4 }), fc.array(fc.tuple(...elsewhere))),
    step(3, 'sync', fc.constantFrom('whole', 'pushOnly', 'reset')),
    step(1, 'lock'),
  ),
  { minLength: 25, maxLength: 40 },
);

async function startWorld(owner, reached) {
  const list = await owner.create('/lists', { name: 'b' });
  const ids = [];
  const createElsewhere = async (body) =>
    ids.push((await owner.create('/items', { listId: list.id, ...body })).id);
  for (const points of [1, 2, 3]) await createElsewhere({ title: titles[points], points });
  const [memory, disk] = [memoryStorage(), { isFull: false }];
  const commit = async (...change) => {
    if (disk.isFull) throw new StorageError('storage_unavailable', 'The test has broken the disk.');
    return memory.commit(...change);
  };
  const device = await deviceOf(server, owner, {
    storage: { ...memory, commit },
    effects,
    replicas,
  });
  const { client, network } = device;
  const tabs = [client, (await device.tab()).client];
  // It knows no operation, so it shows the replicas without any write.
  const bare = (await device.tab({ contract: { ...contract, operations: {} } })).client;
  const watches = tabs.flatMap((tab) =>
    queries.map(([query, evaluate]) => {
      const watch = { query, evaluate, lagging: tab.liveQuery('items', query) };
      tab.watch('items', query, ({ rows }) => Object.assign(watch, { rows }));
      return watch;
    }),
  );
  /** The writes that have been queued, in order, but for those that were cancelled. */
  const queued = new Map();
  const idAt = (index) => ids[index % ids.length];

  async function send({ kind, tab, index, fields }) {
    const [own, params] = [tabs[tab], { path: { itemId: idAt(index) } }];
    const result = await {
      create: () => own.POST('/items', { body: { listId: list.id, ...fields } }),
      update: () => own.PATCH('/items/{itemId}', { params, body: fields }),
      delete: () => own.DELETE('/items/{itemId}', { params }),
      complete: () => own.PUT('/items/{itemId}/completion', { params }),
      copy: () => own.DELETE('/items/{itemId}/completion', { params }),
      rename: () =>
        own.PATCH('/lists/{listId}', {
          params: { path: { listId: list.id } },
          body: { name: fields.title },
        }),
    }[kind]();
    if (kind === 'create') ids.push(result.id);
  }

  const noNetwork = () => Promise.reject(new TypeError('fetch failed'));
  const faults = {
    pushOnly: async (call, pass) =>
      call.mutations.length > 0 || client.status().drained === 0
        ? pass(withFields(call, { refresh: undefined }))
        : noNetwork(),
    async reset(call, pass) {
      if (!call.refresh) return undefined;
      network.fault = undefined;
      const refresh = { ...call.refresh, cursors: { lists: '', items: '' } };
      const answer = await (await pass(withFields(call, { refresh }))).json();
      for (const page of Object.values(answer.replicas)) page.reset = true;
      reached.resets++;
      return Response.json(answer);
    },
  };

  const actions = {
    write: (writes) => Promise.all(writes.map(send)),
    async failToSave(write) {
      disk.isFull = true;
      await send(write).catch(() => reached.rollbacks++);
      disk.isFull = false;
    },
    async cancel(index) {
      const pending = client.pending();
      const id = pending[index % pending.length]?.mutationId;
      if (id && (await tabs[index % 2].cancel(id))) reached.cancels += Number(queued.delete(id));
    },
    writeElsewhere(kind, index, body) {
      if (kind === 'create') return createElsewhere(body);
      const path = `/items/${idAt(index)}`;
      return kind === 'update' ? owner.patch(path, body) : owner.delete(path);
    },
    async sync(how) {
      if (how === 'pushOnly' && client.pending().length === 0) return;
      network.fault = faults[how];
      const synced = await client.sync();
      network.fault = undefined;
      if (synced) expect(client.query('items').rows).toEqual(await allOf(owner, '/items'));
    },
    /** Rows arrive under writes that were made while they were on their way. */
    async refreshUnder(writes, changes) {
      await actions.sync('whole');
      for (const change of changes) await actions.writeElsewhere(...change);
      const held = holdAnswer(network, ({ refresh }) => refresh);
      const [{ asOf }, syncing] = [client.query('items'), client.sync()];
      await held.reached;
      await actions.write(writes);
      await check();
      network.online = false;
      await Promise.all([held.release(), syncing]);
      network.online = true;
      if (client.status().pending > 0 && client.query('items').asOf !== asOf) reached.rebases++;
    },
    async lock() {
      await client.signOut();
      await check();
      expect(watches.flatMap(({ rows }) => rows)).toEqual([]);
      await device.signIn(owner);
      reached.locks++;
    },
  };

  async function check(readsLagging) {
    // A call that changes nothing, but reads what the other tabs have stored.
    for (const tab of [...tabs, bare]) await tab.cancel('');
    for (const write of client.pending()) queued.set(write.mutationId, write);
    for (const { mutationId } of client.refused())
      reached.refusals += Number(queued.delete(mutationId));
    const { drained, pending } = client.status();
    const shown = [...queued.values()].slice(queued.size - drained - pending);
    const rows = replay((name) => bare.query(name).rows, shown);
    if (drained > 0) reached.acknowledged++;
    for (const { query, evaluate, lagging, rows: watched } of watches) {
      expect(watched, JSON.stringify(query)).toEqual(evaluate(rows));
      if (readsLagging) expect(lagging().rows).toEqual(watched);
    }
    for (const [query, evaluate] of readsLagging ? queries : [])
      expect(client.query('items', query).rows).toEqual(evaluate(rows));
  }

  const close = () => Promise.all([...tabs, bare].map((tab) => tab.close()));
  return { actions, check, close };
}

test('a watch always equals its query, worked out afresh from the stored rows and the queue', {
  timeout: 600_000,
}, async () => {
  const reached = {
    refusals: 0,
    cancels: 0,
    rollbacks: 0,
    resets: 0,
    locks: 0,
    acknowledged: 0,
    rebases: 0,
  };
  const numRuns = Number(process.env.WATCH_RUNS ?? 6);
  await fc.assert(
    fc.asyncProperty(steps, async (steps) => {
      const { actions, check, close } = await startWorld(await server.tenant(), reached);
      for (const [at, [name, ...values]] of steps.entries()) {
        await actions[name](...values);
        await check(at % 5 === 4);
      }
      await close();
    }),
    // The default run has a seed, so that it always reaches every state below.
    { numRuns, endOnFailure: true, seed: process.env.WATCH_RUNS ? undefined : 1 },
  );
  expect(Math.min(...Object.values(reached)), JSON.stringify(reached)).toBeGreaterThan(0);
});
