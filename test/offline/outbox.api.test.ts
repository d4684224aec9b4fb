import { contract } from 'pawl/contract';
import { memoryStorage, StorageError } from 'pawl/offline';
import { describe, expect, test } from 'vitest';
import { useServer } from '../support/server.js';
import {
  createTrip,
  holdAnswer,
  household,
  laxContract,
  loseAnswers,
  numbers,
  putBack,
  rawStores,
  retitle,
  shownTitles,
  tamper,
  unknownId,
} from './harness.js';

const server = useServer();
const onItem = (itemId) => ({ params: { path: { itemId } } });

test('a write shows at once, survives a restart, and gets its verdict', async () => {
  const { client, network, add, titles, restart } = await household(server);
  network.online = false;
  const written = add(client, 'Milk');
  expect(shownTitles(client)).toEqual(['Milk']);
  const { id, verdict } = await written;
  expect(client.get('items', id)).toMatchObject({ data: { title: 'Milk' }, pending: true });
  expect(await client.sync()).toBe(false);
  expect(client.status()).toMatchObject({ state: 'offline', pending: 1 });

  const next = await restart();
  expect(await verdict).toEqual({ outcome: 'interrupted' });
  expect(shownTitles(next.client)).toEqual(['Milk']);
  const second = await add(next.client, 'Eggs');
  network.online = true;
  await next.sync();
  expect(await second.verdict).toEqual({ outcome: 'applied' });
  expect(await titles()).toEqual(['Milk', 'Eggs']);
  expect(next.client.get('items', id).pending).toBe(false);
  expect(next.client.status()).toMatchObject({ state: 'online', pending: 0 });
});

test('a refusal is taken back, and listed after a restart until it is submitted again', async () => {
  const { client, list, add, titles, sync, restart } = await household(server);
  await add(client, 'Good');
  const bad = await add(client, 'Astray', { listId: unknownId });
  const edit = await client.PATCH('/items/{itemId}', { ...onItem(bad.id), body: { notes: 'n' } });
  await add(client, 'Also good');
  await sync();
  expect(shownTitles(client)).toEqual(['Good', 'Also good']);

  const next = await restart();
  const [first, second] = next.client.refused();
  expect(first).toMatchObject({ body: { title: 'Astray' }, dependents: [edit.mutationId] });
  expect([first.problem.code, second.problem.code]).toEqual(['unknown_reference', 'blocked']);
  const body = { listId: list.id, title: 'Mended' };
  const [again, twice] = await Promise.all(
    [1, 2].map(() => next.client.resubmit(bad.mutationId, { body })),
  );
  expect([again.id, twice.error.code]).toEqual([bad.id, 'not_found']);
  await next.client.resubmit(edit.mutationId);
  await next.sync();
  expect(next.client.refused()).toEqual([]);
  expect(next.client.get('items', bad.id).data).toMatchObject({ title: 'Mended', notes: 'n' });
  expect(await titles()).toEqual(['Good', 'Also good', 'Mended']);
});

test('an unsent write can be cancelled, which blocks what built on it; a sent one cannot', async () => {
  const { client, network, add, titles, sync } = await household(server);
  network.online = false;
  const gone = await add(client, 'Gone');
  await client.PATCH('/items/{itemId}', { ...onItem(gone.id), body: { notes: 'n' } });
  const kept = await add(client, 'Kept');
  await client.sync();
  expect(await client.cancel(gone.mutationId)).toBe(true);
  expect(await gone.verdict).toEqual({ outcome: 'cancelled' });
  const late = await client.POST('/lists', { body: { name: 'L' }, dependsOn: [gone.mutationId] });
  expect(late.error.code).toBe('blocked');
  const [blocked] = client.refused();
  expect(blocked.problem.code).toBe('blocked');
  expect(await client.dismiss(blocked.mutationId)).toBe(true);

  Object.assign(network, { online: true, fault: loseAnswers });
  await client.sync();
  expect(await client.cancel(kept.mutationId)).toBe(false);
  network.fault = undefined;
  await sync();
  expect([await titles(), client.refused()]).toEqual([['Kept'], []]);
});

test('a proxy that takes 16 KB gets smaller batches, and one write too large is refused', async () => {
  const { client, network, add, titles, sync, owner } = await household(server);
  network.fault = ({ text }) =>
    Buffer.byteLength(text) > 16_384 ? new Response('<h1>Too large', { status: 413 }) : undefined;
  const notes = 'é'.repeat(2000);
  await Promise.all(numbers(50).map((title) => add(client, title, { notes })));
  const huge = await add(client, 'Huge', { notes: 'é'.repeat(10_000) });
  await client.PATCH('/items/{itemId}', { ...onItem(huge.id), body: { title: 'Edited' } });
  await add(client, 'Last');
  await sync();
  expect(await titles()).toEqual([...numbers(50), 'Last']);
  expect(client.refused().map(({ problem }) => problem.code)).toEqual([
    'body_too_large',
    'blocked',
  ]);
  expect(client.refused()[0].body.notes).toHaveLength(10_000);
  const device = await owner.get(`/devices/${client.status().identity.deviceId}`);
  expect(device.body.lastAcknowledgedSeq).toBe(53);
});

test('a token that expires at write 3 of 10 loses nothing', async () => {
  const { client, owner, add, titles, sync, signIn } = await household(server);
  for (const title of numbers(2)) await add(client, title);
  await sync();
  const { deviceId } = client.status().identity;
  await server.sql('update pawl.credentials set expires_at = now() where device_id = $1', deviceId);
  const rest = await Promise.all(
    numbers(10)
      .slice(2)
      .map((title) => add(client, title)),
  );
  expect(await client.sync()).toBe(false);
  expect(client.status()).toMatchObject({ state: 'sign_in_needed', pending: 8 });
  await signIn(owner);
  expect(shownTitles(client)).toEqual(numbers(10));
  await sync();
  expect(await rest[7].verdict).toEqual({ outcome: 'applied' });
  expect(await titles()).toEqual(numbers(10));
});

const html = (status) => () => new Response('<html>Log in to Wi-Fi', { status });

test.each(
  Object.entries({
    'a 200 in HTML': html(200),
    'a 401 in HTML': html(401),
    'a 404 in HTML': html(404),
    'a 413 for anything': html(413),
    'a redirect': () => Response.redirect('http://127.0.0.1/portal'),
    'cut-off JSON': () => new Response('{"lastAcknowledgedSeq":1,"results":[{"seq":1'),
    'other JSON': () => Response.json({ results: [], rows: [] }),
    "another API's 401": () =>
      Response.json({ code: 'device_revoked', status: 401 }, { status: 401 }),
    'a cached answer to another push': () =>
      Response.json({
        results: [{ seq: 1, id: crypto.randomUUID(), outcome: 'applied' }],
        clock: 'stale',
        serverTime: new Date().toISOString(),
        offlineLimitHours: 999,
      }),
  }),
)('%s acknowledges, refuses, wipes and renews nothing', async (_, portal) => {
  const { client, network, add, titles, sync } = await household(server);
  await add(client, 'Milk');
  for (const from of [() => true, ({ mutations }) => mutations.length > 0]) {
    let before = client.status();
    network.fault = (call) => {
      if (!from(call)) return undefined;
      before = client.status();
      return portal();
    };
    expect(await client.sync()).toBe(false);
    expect(client.status()).toEqual({ ...before, state: 'offline', pending: 1, refused: 0 });
  }
  network.fault = undefined;
  await sync();
  expect(await titles()).toEqual(['Milk']);
});

test('when the connection drops after the commit, each kind of write gets its first outcome', async () => {
  const { client, network, owner, add, titles, sync } = await household(server);
  const trip = await createTrip(owner);
  await sync();
  const [kept, gone] = [await add(client, 'Kept'), await add(client, 'Gone')];
  await client.PATCH('/items/{itemId}', { ...onItem(kept.id), body: { title: 'Mine' } });
  await client.DELETE('/items/{itemId}', onItem(gone.id));
  const guarded = await retitle(client, trip.id, 'Hills');
  network.fault = loseAnswers;
  expect(await client.sync()).toBe(false);
  await owner.patch(`/items/${kept.id}`, { title: 'Theirs, later' });
  network.fault = undefined;
  await sync();
  expect(await guarded.verdict).toEqual({ outcome: 'applied', version: 2 });
  expect([await titles(), client.refused()]).toEqual([['Theirs, later'], []]);
});

test.each([
  ['fails', () => Promise.reject(new TypeError('fetch failed'))],
  ['hangs', () => new Promise(() => {})],
  ['gets a 503', html(503)],
])('after a send that %s, the queue drains by itself', async (_, fail) => {
  const { client, network, clock, add, titles } = await household(server, { tabs: undefined });
  let failures = 0;
  network.fault = ({ mutations }) =>
    mutations.length > 0 && failures++ === 0 ? fail() : undefined;
  await add(client, 'Milk');
  await clock.runUntil(() => expect(client.status().pending).toBe(0), 500);
  expect([failures > 1, await titles()]).toEqual([true, ['Milk']]);
});

/** Stops for good at its nth commit, just before or just after that is durable. */
function dying(storage, nth, stored) {
  let commits = 0;
  const dead = () => Promise.reject(new StorageError('storage_unavailable', 'Stopped.'));
  return {
    ...storage,
    died: () => commits >= nth,
    read: (ranges) => (commits >= nth ? dead() : storage.read(ranges)),
    async commit(head, changes) {
      if (++commits < nth) return storage.commit(head, changes);
      if (commits === nth && stored) await storage.commit(head, changes);
      return dead();
    },
  };
}

// A write's commits are: stored, the probe's answer, sent, answered, removed.
describe.each([false, true])(
  'a client that stops during a commit to its storage (the commit is stored: %s)',
  (stored) => {
    test.each([1, 2, 3, 4, 5])('at step %i gives one effect', async (nth) => {
      const { storage, owner, restart } = await household(server);
      const trip = await createTrip(owner);
      const first = await restart();
      await first.sync();
      const doomed = await first.restart({ storage: dying(storage, nth, stored) });
      await retitle(doomed.client, trip.id, 'Hills').catch(() => {});
      await doomed.client.sync().catch(() => {});
      expect(doomed.storage.died()).toBe(true);
      const next = await doomed.restart({ storage });
      await next.sync();
      const expected = nth === 1 && !stored ? { version: 1 } : { version: 2, title: 'Hills' };
      expect((await owner.get(`/trips/${trip.id}`)).body).toMatchObject(expected);
      expect(next.client.get('trips', trip.id)).toMatchObject({ data: expected, pending: false });
      expect(next.client.refused()).toEqual([]);
    });
  },
);

test('writes made without awaiting, before the client is open and during a drain, keep their order', async () => {
  const { client, add, titles, sync, network } = await household(server, { tabs: undefined });
  await client.close();
  const pushIsUnderWay = () =>
    new Promise((resolve) => {
      network.fault = ({ mutations }) => void (mutations.length > 0 && resolve());
    });
  const writes = [];
  for (const title of numbers(2500)) {
    writes.push(add(client, title));
    if (title.endsWith('99')) await pushIsUnderWay();
  }
  await (await writes.at(-1)).verdict;
  await sync();
  expect(await titles()).toEqual(numbers(2500));
  expect(shownTitles(client)).toEqual(numbers(2500));
});

test('what another version of the app queued is sent or refused by name', async () => {
  const { client, add, titles, tab, sync } = await household(server);
  const { createItem, createList } = contract.operations;
  const operations = {
    createItem,
    dropped: createList,
    updateList: { ...contract.operations.updateList, version: 7 },
  };
  const other = await tab({ contract: { ...laxContract, operations } });
  const { id } = await other.client.POST('/lists', { body: { name: 'Old' } });
  await other.client.PATCH('/lists/{listId}', {
    params: { path: { listId: id } },
    body: { name: 'N' },
  });
  await add(other.client, 'From the old tab');
  await add(client, 'From the new tab');
  await sync();
  expect(await titles()).toEqual(['From the old tab', 'From the new tab']);
  expect(client.refused().map(({ problem }) => problem.code)).toEqual([
    'unknown_operation',
    'unsupported_operation_version',
  ]);
});

test('a storage in a newer format is named, and left as it is', async () => {
  const { client, storage, owner, add } = await household(server);
  await add(client, 'Milk');
  await tamper(storage, [{ store: 'meta', key: 'format', value: '3' }]);
  const before = await rawStores(storage);
  await expect(client.signIn({ getToken: () => owner.token })).rejects.toThrow(/newer version/);
  expect(client.status()).toMatchObject({ state: 'locked', lockReason: 'newer_format' });
  expect((await add(client, 'Eggs')).error.code).toBe('locked');
  expect(await rawStores(storage)).toEqual(before);
});

test('after a copy of the storage is put back, a new write is not taken for a repeat', async () => {
  const { client, storage, add, titles, sync, tab } = await household(server);
  for (const title of numbers(5)) await add(client, title);
  await sync();
  const copy = await rawStores(storage);
  await add(client, 'First 6');
  await sync();
  await client.close();
  await putBack(storage, copy);
  const next = await tab();
  await add(next.client, 'Second 6');
  await next.sync();
  expect(await titles()).toEqual([...numbers(5), 'First 6', 'Second 6']);
});

test('tabs share one queue, and a leader that thaws changes nothing', async () => {
  const { client, network, add, titles, tab } = await household(server);
  const others = [await tab(), await tab()];
  const clients = [client, ...others.map((other) => other.client)];
  await Promise.all(
    clients.map(async (own, index) => {
      for (const title of numbers(100)) await add(own, `${index}:${title}`);
    }),
  );
  const held = holdAnswer(network, ({ mutations }) => mutations.length > 0);
  const frozen = client.sync();
  await held.reached;
  const last = await add(others[0].client, 'Last');
  await others[1].sync();
  held.release();
  await frozen;
  await others[0].sync();
  expect(await last.verdict).toEqual({ outcome: 'applied' });
  const stored = await titles();
  expect(stored).toHaveLength(301);
  expect(stored.filter((title) => title.startsWith('1:'))).toEqual(
    numbers(100).map((n) => `1:${n}`),
  );
  expect(shownTitles(client).toSorted()).toEqual(stored.toSorted());
});

test('a write costs one small commit however many are pending, and the log shrinks after a drain', async () => {
  const [memory, commits] = [memoryStorage(), []];
  const commit = (head, changes) => commits.push(changes) && memory.commit(head, changes);
  let effects = 0;
  const { client, add, sync } = await household(server, {
    storage: { ...memory, commit },
    effects: { createItem: () => effects++ },
  });
  commits.length = 0;
  await Promise.all(numbers(2000).map((title) => add(client, title)));
  expect(commits).toHaveLength(1);
  await add(client, 'One more');
  expect([commits.length, effects]).toEqual([2, 2001]);
  expect(commits[1][0].value.length).toBeLessThan(600);
  await sync();
  await client.close();
  const { outbox } = await rawStores(memory);
  // One snapshot, which holds each settled write once.
  expect(outbox).toHaveLength(1);
  expect(outbox[0][1].length).toBeLessThan(2001 * 500);
});
