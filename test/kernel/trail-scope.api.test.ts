import { expect, test } from 'vitest';
import { openShop } from '../retail/shop.js';
import { useServer } from '../support/server.js';

const server = useServer();

/** A customer of one shop, and a till of another. */
async function twoShops() {
  const owner = await server.tenant();
  const [first, second] = [await openShop(owner), await openShop(owner)];
  const { id } = await first.add('/customers', { name: 'Secret' });
  const path = `/customers/${id}`;
  async function edit(body) {
    const { version } = (await owner.get(path)).body;
    expect((await owner.patch(path, body, { version })).status).toBe(200);
  }
  const namesSeenBy = async (caller) =>
    (await caller.get(`/trail${path}`)).body.items
      .flatMap(({ changes }) => changes.filter(({ field }) => field === 'name'))
      .map(({ from, to }) => [from, to]);
  return { owner, first, second, id, edit, namesSeenBy };
}

test.each(['this release', '0.1.0'])(
  'a till reads no value from before a move into its scope, in entries of %s',
  async (release) => {
    const { owner, second, id, edit, namesSeenBy } = await twoShops();
    await edit({ name: 'Still secret' });
    await edit({ name: 'Moved', legalEntityId: second.legalEntityId });
    await edit({ name: 'Ours' });
    if (release === '0.1.0')
      await server.sql('update pawl.trail set scope = null where record_id = $1::uuid', id);
    expect(await namesSeenBy(await second.till())).toEqual([['Moved', 'Ours']]);
    expect(await namesSeenBy(owner)).toHaveLength(4);
  },
);

test('nor when plain SQL has moved the record, which leaves no entry', async () => {
  const { first, second, id, edit, namesSeenBy } = await twoShops();
  const moveTo = ({ legalEntityId }) =>
    server.sql(
      'update customers set legal_entity_id = $2::uuid where id = $1::uuid',
      id,
      legalEntityId,
    );
  await moveTo(second);
  await edit({ name: 'Theirs' });
  expect(await namesSeenBy(await second.till())).toEqual([['Secret', 'Theirs']]);
  await moveTo(first);
  expect(await namesSeenBy(await first.till())).toEqual([[null, 'Secret']]);
});
