import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { startCluster } from '../../scripts/support/cluster.js';
import { postgresPrograms } from '../../scripts/support/programs.js';
import { connect } from '../support/database.js';
import { firstValue, open, session } from './support.js';

const soon = { timeout: 15_000 };
const portOf = ({ url }) => new URL(url).port;

async function setReadOnly({ url }, value) {
  const sql = connect(url);
  await sql.unsafe(`alter system set default_transaction_read_only = ${value}`);
  await sql`select pg_reload_conf()`;
  const show = async () => (await sql`show default_transaction_read_only`.values())[0][0];
  await expect.poll(show).toBe(value);
  await sql.end();
}

describe.skipIf(!postgresPrograms())('a URL with two hosts', () => {
  let one, two, env;
  beforeAll(async () => {
    [one, two] = [await startCluster({ fsync: 'off' }), await startCluster({ fsync: 'off' })];
    const hosts = [one, two].map((cluster) => `127.0.0.1:${portOf(cluster)}`);
    env = { DATABASE_URL: `postgres://postgres@${hosts}/postgres` };
  });
  afterAll(() => {
    one?.stop();
    two?.stop();
  });
  beforeEach(() => Promise.all([setReadOnly(one, 'off'), setReadOnly(two, 'on')]));

  test('is refused while neither takes writes', async () => {
    await setReadOnly(one, 'on');
    await expect(open(env)).rejects.toThrow('none of its hosts takes writes');
  });

  test('leaves a server that has become read-only, though its connections stay open', async () => {
    const db = await open(env);
    const heard = [];
    await db.listen(
      'moved',
      (text) => heard.push(text),
      () => heard.push('resumed'),
    );
    const ports = () => Promise.all([db, db.direct].map((pool) => firstValue(pool, 'show port')));
    expect(await ports()).toEqual([portOf(one), portOf(one)]);

    await setReadOnly(two, 'off');
    await setReadOnly(one, 'on');
    await expect.poll(ports, soon).toEqual([portOf(two), portOf(two)]);
    await expect.poll(() => heard, soon).toEqual(['resumed']);
    await session(two.url)`notify moved, 'from the new one'`;
    await expect.poll(() => heard, soon).toContain('from the new one');
  });

  test('passes over a server that has come back as a standby', async () => {
    const db = await open(env);
    expect(await firstValue(db, 'show port')).toBe(portOf(one));
    await setReadOnly(two, 'off');
    await session(one.url)`checkpoint`;
    one.crash();
    writeFileSync(join(one.data, 'standby.signal'), '');
    one.start();
    await expect.poll(() => firstValue(db, 'show port'), soon).toBe(portOf(two));
    expect(await firstValue(await open(env), 'show port')).toBe(portOf(two));
  });
});
