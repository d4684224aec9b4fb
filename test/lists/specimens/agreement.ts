import * as fc from 'fast-check';
import { deviceOf, expectAgreement, orNull, queries, tableOf, texts } from '../support.js';
import { specimensContract } from './api.js';

const of = fc.constantFrom;
const [shelf, other] = ['a', 'b'].map((end) => `01900000-0000-7000-8000-00000000000${end}`);
const instants = of(
  '2027-03-01T10:00:00Z',
  '2027-03-01T10:00:00.0004Z',
  '2027-03-01T10:00:00.0009Z',
  '2027-03-01T10:00:00.001Z',
  '1969-12-31T23:59:59.9995Z',
  '0900-01-01T00:00:00Z',
);
const withOffsets = fc.oneof(
  instants,
  of('2027-03-01T11:00:00+01:00', '2027-03-01t04:30:00-05:30'),
);

/** For each field: what is stored, and what else a filter may ask for. */
const fields = {
  shelfId: [of(shelf, other), of(shelf.toUpperCase())],
  name: [texts],
  label: [fc.oneof(texts, of('', 'a', 'A'))],
  country: [of('FR', 'fr', 'FRA', 'FR!'), of('FR ')],
  code: [of('ABC123', 'ABD'), of('abc-123', ' a b d')],
  urgency: [of('low', 'medium', 'high')],
  price: [
    of('9', '10', '-0.5', '-0.25', '0', '12345678901234567890.0001', '12345678901234567890.0002'),
    of('9.00', '-0', '0.00001'),
  ],
  serial: [of('9007199254740992', '9007199254740993', '-5', '10', '9'), of('9.5')],
  legs: [fc.integer({ min: -1, max: 3 }), of(2 ** 40)],
  weight: [of(0.1, 0.3, -2, 1e10)],
  length: [of(0.1, 0.30000000000000004, 0.3, -1e300, 5e-324, 0)],
  alive: [fc.boolean()],
  foundOn: [of('2027-03-01', '2027-02-28', '0900-01-01', '2028-02-29')],
  fedAt: [of('09:00:00', '10:30:00', '23:59:59')],
  seenAt: [instants, withOffsets],
  boxedAt: [instants, withOffsets],
};
const isNullable = (field) => field !== 'name' && field !== 'legs';
const mapFields = (make) =>
  Object.fromEntries(Object.entries(fields).map(([field, own]) => [field, make(field, own)]));

/** Stores rows in one statement, so that they all have the same `createdAt`. */
export function store(server, { tenantId }, rows) {
  const snake = (key) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const stored = rows.map((row) =>
    Object.fromEntries(Object.entries({ legs: 0, ...row }).map(([key, v]) => [snake(key), v])),
  );
  const columns = [...new Set(stored.flatMap(Object.keys))];
  return server.sql(
    `insert into specimens (id, tenant_id, ${columns})
      select gen_random_uuid(), $1, ${columns} from json_populate_recordset(null::specimens, $2::json)`,
    tenantId,
    JSON.stringify(stored),
  );
}

/** Random queries over random specimens, some of which the user cannot see. */
export async function expectSpecimensToAgree(server, numRuns) {
  const user = await server.tenant();
  const row = fc.record({
    ...mapFields((field, [stored]) => (isNullable(field) ? orNull(stored) : stored)),
    ownerId: of(null, user.userId, user.userId, other),
  });
  await store(server, user, await fc.sample(row, { seed: 1, numRuns: 60 }));
  const contract = tableOf(await specimensContract());
  const device = await deviceOf(server, user, contract);
  // A refresh rewrites stored chunks, which must keep their rows' order.
  await store(server, user, await fc.sample(row, { seed: 2, numRuns: 20 }));
  await server.sql(
    `update specimens set legs = 2 where tenant_id = $1 and legs = 1`,
    user.tenantId,
  );
  await device.sync();
  const values = mapFields((field, any) => ({
    any: fc.oneof(...any),
    nullable: isNullable(field),
  }));
  const asked = queries(contract.replicas.specimens, values);
  await expectAgreement({ user, device, path: '/specimens', queries: asked, numRuns });
}
