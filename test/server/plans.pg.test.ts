import postgres from 'postgres';
import { v7 } from 'uuid';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { examplesIn } from '../../scripts/support/examples.js';
import { sessionSettings } from '../../src/server/db/driver.js';
import { inIndexOrder } from '../../src/server/features/lists/paging.js';
import { operations, runExample, storeExamples } from '../support/examples.js';
import { useServer } from '../support/server.js';

/*
 * A connection keeps a statement's plan until the table is analysed again. So a plan that was made
 * for an empty table must still be a lookup when the table holds every tenant's rows.
 */

const [server, empty] = [useServer(), useServer()];
/** Each text that has run, and the settings that it ran under. */
const ran = new Map();

function recording(queries) {
  const state = { asRequest: false, sorts: true };
  return (statements) => {
    for (const statement of statements) {
      if (statement.text.includes("set_config('role'")) state.asRequest = true;
      if (statement === inIndexOrder) state.sorts = false;
      if (/^\s*(select|insert|update|delete|with)\b/.test(statement.text))
        ran.set(statement.text, { ...state });
    }
    return queries(statements);
  };
}

async function runEverything() {
  for (const operation of operations) {
    const [owner, unique] = [await server.tenant(), v7()];
    const device = await owner.device();
    await storeExamples(owner, [operation], unique);
    if (operation.offline) {
      const [params, body] = [examplesIn(operation, 'path'), operation.body?.example];
      const version = operation.guarded ? 1 : undefined;
      await device.push({ operationId: operation.id, params, body, version, offline: true });
    }
    await runExample(operation.requires.includes('device') ? device : owner, operation, unique);
  }
}

beforeAll(async () => {
  const { db } = server.kernel.store;
  const { batch, reserve } = db;
  db.batch = (statements) => recording(batch)(statements);
  db.reserve = async () => {
    const connection = await reserve();
    return { ...connection, batch: recording(connection.batch) };
  };
  await runEverything();
  for (const { sql, past } of server.kernel.replicas.values())
    for (const text of Object.values({ ...sql, ...past }).filter(Boolean))
      ran.set(text, { asRequest: true, sorts: false });
});

const nodesOf = (plan) => [plan, ...(plan.Plans ?? []).flatMap(nodesOf)];

function connect() {
  const options = { max: 1, prepare: false, connection: sessionSettings };
  const sql = postgres(empty.database.url, options);
  onTestFinished(() => sql.end());
  return sql;
}

/** The statements whose plan has a node that `isBad`. */
async function planned(sql, isBad) {
  const found = [];
  for (const [text, { asRequest, sorts }] of ran) {
    await sql.unsafe(`set role ${asRequest ? server.kernel.store.requestRole : 'none'};
      set enable_sort = ${sorts}; deallocate all; prepare one as ${text}`);
    const [{ count }] = await sql`select cardinality(parameter_types) as count
      from pg_prepared_statements where name = 'one'`;
    const values = count ? `(${Array(count).fill('null')})` : '';
    const [[[{ Plan }]]] = await sql.unsafe(`explain (format json) execute one ${values}`).values();
    for (const node of nodesOf(Plan).filter(isBad))
      found.push(`${node['Index Name'] ?? node['Node Type']}: ${text.slice(0, 200)}`);
  }
  expect(ran.size).toBeGreaterThan(operations.length);
  return found;
}

test('without statistics, no statement reads a table or an index from end to end', async () => {
  const sql = connect();
  const leading = new Map(
    await sql`select relname, attname from pg_index join pg_class on oid = indexrelid
      join pg_attribute on attrelid = indrelid and attnum = indkey[0]`.values(),
  );
  // The catalogue does not grow with the data.
  const walks = ({ 'Node Type': type, 'Index Name': index, 'Index Cond': condition }) =>
    index
      ? !index.startsWith('pg_') &&
        !new RegExp(`\\((ROW\\()?"?${leading.get(index)}\\b`).test(condition)
      : type === 'Seq Scan';
  expect(await planned(sql, walks)).toEqual([]);
});

test('with the statistics of an empty table, a visibility rule still looks its rows up', async () => {
  const sql = connect();
  await sql`analyze trips, trip_members`;
  expect(await planned(sql, ({ Filter }) => /hashed SubPlan/.test(Filter))).toEqual([]);
});
