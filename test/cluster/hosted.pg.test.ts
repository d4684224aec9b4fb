import { expect, test } from 'vitest';
import { runPawl } from '../../scripts/support/process.js';
import { asAdministrator } from '../support/database.js';
import { firstValue, hostedDatabase, open, serve } from './support.js';

test("a start waits for the schema lock past the role's own time-outs", async () => {
  const { url, admin, login } = await hostedDatabase({ statement_timeout: 500, lock_timeout: 500 });
  const [{ exists }] =
    await admin`select exists (select from pg_settings where name = 'transaction_timeout')`;
  if (exists) await asAdministrator(`alter role ${login} set transaction_timeout = 500`);
  await admin`select pg_advisory_lock(hashtext('pawl.schema'))`;
  const starting = serve({ DATABASE_URL: url });
  const waiters = () => admin`select from pg_stat_activity
    where usename = ${login} and wait_event = 'advisory' and query_start < now() - interval '1 s'`;
  await Promise.race([starting, expect.poll(waiters, { timeout: 30_000 }).toHaveLength(1)]);
  await admin`select pg_advisory_unlock_all()`;
  await starting;
  expect(await admin`select from pawl.installation`).toHaveLength(1);
});

test("connections outlive the role's idle_session_timeout", async () => {
  const { url, admin, login } = await hostedDatabase({ idle_session_timeout: 300 });
  const db = await open({ DATABASE_URL: url });
  const heard = [];
  await db.listen(
    'idle',
    (text) => heard.push(text),
    () => heard.push('reconnected'),
  );
  const pid = await firstValue(db, 'select pg_backend_pid()');
  const longIdle = () => admin`select from pg_stat_activity
    where usename = ${login} and state_change < now() - interval '600 ms'`;
  await expect.poll(longIdle, { timeout: 10_000 }).toHaveLength(2);
  await admin`notify idle, 'still there'`;
  await expect.poll(() => heard).toEqual(['still there']);
  expect(await firstValue(db, 'select pg_backend_pid()')).toBe(pid);
});

test("a role's own time zone, date style and search path change no answer", async () => {
  const { url } = await hostedDatabase({
    TimeZone: 'Asia/Tokyo',
    DateStyle: 'SQL, DMY',
    search_path: 'elsewhere',
  });
  const db = await open({ DATABASE_URL: url });
  const text = `select concat_ws(' ', '2027-01-02T03:04:05Z'::timestamptz, current_schema())`;
  for (const pool of [db, db.direct])
    expect(await firstValue(pool, text)).toBe('2027-01-02 03:04:05+00 public');
});

test('a login that may not create roles starts once an administrator has run the two statements', async () => {
  const { url, login } = await hostedDatabase();
  await asAdministrator(`alter role ${login} nocreaterole`);
  const { message } = await serve({ DATABASE_URL: url }).catch((error) => error);
  await asAdministrator(message.split('Have an administrator run: ')[1]);
  await (await (await serve({ DATABASE_URL: url })).tenant()).create('/notes', {});
});

test('a login that does not own the database is told so in one line', async () => {
  const { url, name } = await hostedDatabase();
  await asAdministrator(`alter database ${name} owner to current_user`);
  expect(await runPawl(['migrate'], { DATABASE_URL: url }).exited).toEqual({
    code: 1,
    output: `The database at DATABASE_URL cannot be used: permission denied for database ${name}\n`,
  });
});

test("providers' and tools' URLs connect", async () => {
  const { url, login, name } = await hostedDatabase();
  const { host } = new URL(url);
  for (const DATABASE_URL of [
    `"${url}?schema=public&pgbouncer=true&connection_limit=1&pool_timeout=0"`,
    `${url}?sslmode=prefer&supa=base-pooler.x&channel_binding=prefer`,
    `jdbc:postgresql://${host}/${name}?user=${login}&password=test&currentSchema=public`,
    url.replace(/^\w+/, 'postgresql+asyncpg'),
  ])
    expect(await firstValue(await open({ DATABASE_URL }), 'select current_user')).toBe(login);

  const query = 'options=-c%20work_mem%3D5MB&statement_timeout=7000&application_name=shop';
  const text = `select concat_ws(',', current_setting('work_mem'), current_setting('statement_timeout'),
    current_setting('application_name'))`;
  expect(await firstValue(await open({ DATABASE_URL: `${url}?${query}` }), text)).toBe(
    '5MB,7s,pawl shop',
  );
  await expect(open({ DATABASE_URL: `${url}?colour=blue` })).rejects.toThrow(
    'The database at DATABASE_URL cannot be used: unrecognized configuration parameter "colour"',
  );
});
