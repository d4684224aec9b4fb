import { eq, gt, inArray, sql } from 'drizzle-orm';
import { createServer, readSettings } from 'pawl/server';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { connect } from '../support/database.js';
import { createMigratedDatabase } from '../support/templates.js';
import { fieldApi } from './field/api.js';
import { inspections, members, reports, sites } from './field/tables.js';

let database;
beforeAll(async () => {
  database = await createMigratedDatabase(await fieldApi());
  const db = connect(database.url);
  await db`create function is_staff(uuid) returns boolean language sql stable return true`;
  await db.end();
});
afterAll(() => database.drop());

const start = async (options) =>
  (await createServer(await fieldApi(options), readSettings(database.env))).close();

const ownRegion = [[members.regionId, reports.regionId]];
const among = (where) => sql`exists (select from ${members} where ${where})`;
const sameRegion = eq(members.regionId, reports.regionId);

test.each([
  [
    'a pair between two other tables',
    { visibleTo: () => among(sameRegion), joins: [[members.regionId, sites.regionId]] },
    /sites.region_id, which is no column of reports.*viewer.sees/,
  ],
  [
    'a pair that the rule does not use',
    { visibleTo: () => among(sameRegion), joins: [[members.regionId, reports.id]] },
    /must require members.region_id = reports.id/,
  ],
  [
    'a pair that the rule can get round',
    { visibleTo: () => among(sql`${sameRegion} or ${members.active}`), joins: ownRegion },
    /outside any "or"/,
  ],
  [
    'a second table behind the first',
    {
      visibleTo: () =>
        among(
          sql`${sameRegion} and ${members.id} in (select ${inspections.id} from ${inspections})`,
        ),
      joins: ownRegion,
    },
    /reads "inspections"/,
  ],
  [
    'a table that only plain SQL names',
    { visibleTo: () => sql`region_id in (select r.id from regions r)`, joins: [] },
    /reads the table regions/,
  ],
  [
    'a function that may read anything',
    { visibleTo: ({ userId }) => sql`is_staff(${userId})`, joins: [] },
    /reads the function is_staff/,
  ],
  ['the time', { visibleTo: () => sql`${reports.dueAt} < now()`, joins: [] }, /without a write/],
  [
    'a table that a scope hides rows of',
    {
      visibleTo: () =>
        sql`exists (select from ${sites} where ${sites.regionId} = ${reports.regionId})`,
      joins: [[sites.regionId, reports.regionId]],
    },
    /viewer.sees\(sites/,
  ],
])('a rule is refused at start for %s', (_, changes, message) =>
  expect(start({ changes })).rejects.toThrow(message),
);

test.each([
  ['a subquery', () => ({ where: () => among(sameRegion) }), /has a subquery.*visibleTo/],
  [
    'the time',
    () => ({ where: () => gt(reports.dueAt, '2027-01-08T10:11:12.345Z') }),
    /on the time/,
  ],
  [
    'a parameter beside the actor',
    () => ({ where: ({ actor, params }) => inArray(reports.authorId, [actor.userId, params.id]) }),
    /both the actor and a parameter/,
  ],
])("a replica is refused at start if its list's where has %s", (_, listing, message) =>
  expect(start({ listing })).rejects.toThrow(message),
);

test('a replica is refused at start if only its parent guards the list', () =>
  expect(
    start({
      changes: { visibleTo: undefined },
      listing: ({ regions }) => ({ within: ({ params }) => regions.read(params.regionId) }),
    }),
  ).rejects.toThrow(/viewer.sees\(regions/));

test.each([
  [
    'IN',
    ({ userId }) =>
      sql`${reports.regionId} in (select ${members.regionId} from ${members} where ${members.userId} = ${userId})`,
    ownRegion,
  ],
  ['a membership of the whole tenant', ({ isMember }) => isMember(members.userId), []],
])('a rule may use %s', (_, visibleTo, joins) =>
  expect(start({ changes: { visibleTo, joins } })).resolves.toBeUndefined(),
);
