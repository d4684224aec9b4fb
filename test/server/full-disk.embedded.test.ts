import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { spawnServer } from '../../scripts/support/process.js';
import { createCaller } from '../support/caller.js';
import { createDatabase } from '../support/database.js';

describe('the embedded engine on a failing disk', () => {
  const preload = ['--import', new URL('failing-disk.js', import.meta.url).href];
  let database, folder, faultFile, server, token;
  const acknowledged = [];

  const start = () => spawnServer({ ...database.env, DISK_FAULT: faultFile }, preload);
  const owner = () => createCaller({ url: server.url, conforms() {} }, token);
  async function addList() {
    const { status, body } = await owner().post('/lists', { name: 'n'.repeat(400) });
    if (status === 201) acknowledged.push(body.id);
    return status;
  }

  beforeAll(async () => {
    database = await createDatabase();
    folder = database.env.PAWL_DATA_DIR;
    faultFile = join(folder, 'fault');
    server = await start();
    token = /TOKEN=(\S+)/.exec(server.output())[1];
  });

  afterAll(async () => {
    await server.stop('SIGKILL');
    await database.drop();
  });

  test('answers 503 while a table cannot grow, and goes on once it can', async () => {
    writeFileSync(faultFile, 'writeSync base');
    let status = 201;
    for (let n = 0; n < 100 && status === 201; n++) status = await addList();
    expect(status).toBe(503);
    expect((await owner().get('/me')).status).toBe(200);
    rmSync(faultFile);
    expect(await addList()).toBe(201);
  });

  test.each([
    ['its log cannot be written', 'writeSync pg_wal', 'PANIC: .*No space left on device'],
    [
      'its log cannot be synced',
      'fsyncSync pg_wal',
      'PANIC: could not fsync .*No space left on device',
    ],
    ['an unknown error breaks into PostgreSQL', 'writeSync pg_wal bare', 'The disk broke'],
  ])('exits when %s, and starts again with every acknowledged write', async (_, fault, cause) => {
    expect(await addList()).toBe(201);
    writeFileSync(faultFile, fault);
    await expect(addList()).rejects.toThrow();
    const { code, output } = await server.exited;
    expect(code).toBe(1);
    expect(output).toMatch(new RegExp(`The embedded database in ${folder} cannot go on: ${cause}`));

    rmSync(faultFile);
    server = await start();
    const { items } = (await owner().get('/lists?limit=1000')).body;
    expect(items.map(({ id }) => id)).toEqual(expect.arrayContaining(acknowledged));
  });

  test('names the folder and the cause when the disk is still full at the start', async () => {
    await server.stop('SIGKILL');
    writeFileSync(faultFile, 'writeSync db');
    await expect(start()).rejects.toThrow(new RegExp(`in ${folder} cannot go on: .*No space left`));
    rmSync(faultFile);
    server = await start();
    expect(await addList()).toBe(201);
  });
});
