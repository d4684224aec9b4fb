import { expect, test } from 'vitest';
import { connect } from '../support/database.js';
import { useServer } from '../support/server.js';
import { fieldApi } from './field/api.js';
import { rowsIn } from './field/rows.js';

const server = useServer({ api: () => fieldApi() });

test('removing a member of a region of 50,000 records logs four rows, and tells the others nothing', async () => {
  const owner = await server.tenant();
  const [ann, bob] = [await owner.colleague(), await owner.colleague()];
  const rows = rowsIn(server.sql, owner.tenantId);
  const regionId = await rows.add('regions');
  const db = connect(server.database.url);
  await db.unsafe(`set pawl.tenant = '${owner.tenantId}'; set pawl.tracked = on;
    insert into sites (id, region_id) select gen_random_uuid(), '${regionId}' from generate_series(1, 500);
    insert into inspections (id, site_id) select gen_random_uuid(), id from sites, generate_series(1, 50);
    insert into photos (id, inspection_id) select gen_random_uuid(), id from inspections`);
  await rows.add('members', { regionId, userId: bob.userId });
  const hers = await rows.add('members', { regionId, userId: ann.userId });
  const [anns, bobs] = [ann, bob].map((user) =>
    ['regions', 'sites', 'inspections', 'photos'].map((name) =>
      user.replica(name, { limit: 5000 }),
    ),
  );
  for (const replica of [...anns, ...bobs]) await replica.refresh();
  const held = (replicas) => replicas.reduce((sum, { rows }) => sum + rows.size, 0);
  expect(held(anns)).toBe(50_501);

  const written = await db.begin(async (tx) => {
    const count = async () =>
      (
        await tx`select sum(n_tup_ins + n_tup_upd + n_tup_del)::int as n from pg_stat_xact_user_tables`
      )[0].n;
    const before = await count();
    await tx`delete from members where id = ${hers}`;
    return (await count()) - before - 1;
  });
  await db.end();
  // Beside the membership itself: its deleted id, its own past row, and one for each rule that joins it.
  expect(written).toBe(4);

  for (const replica of bobs)
    expect(await replica.refresh()).toMatchObject([{ rows: [], removed: [], reset: false }]);
  for (const replica of anns) expect((await replica.refresh())[0].reset).toBe(false);
  expect([held(anns), held(bobs)]).toEqual([0, 50_501]);
});
