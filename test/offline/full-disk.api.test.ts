import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileStorage } from 'pawl/offline/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { useServer } from '../support/server.js';
import { household, numbers, shownTitles } from './harness.js';

const server = useServer();

async function folder() {
  const path = mkdtempSync(join(tmpdir(), 'pawl-disk-'));
  const storage = fileStorage(path);
  const handle = await open(path);
  await handle.close();
  onTestFinished(async () => {
    vi.restoreAllMocks();
    await storage.close();
    rmSync(path, { recursive: true });
  });
  return { path, storage, files: Object.getPrototypeOf(handle) };
}

/** From now on, the folder's files cannot grow in sum. A write that does not fit is cut short. */
function fillDisk({ path, files }) {
  const used = () =>
    readdirSync(path).reduce((sum, name) => sum + statSync(join(path, name)).size, 0);
  const size = used();
  for (const method of ['appendFile', 'writeFile']) {
    const real = files[method];
    vi.spyOn(files, method).mockImplementation(async function (data) {
      const [bytes, free] = [Buffer.from(data), size - used()];
      await real.call(this, bytes.subarray(0, free));
      if (bytes.length > free) throw Object.assign(new Error('No space'), { code: 'ENOSPC' });
    });
  }
}

test('on a full disk, the queued writes are still sent', async () => {
  const disk = await folder();
  const { client, add, titles, sync, restart } = await household(server, { storage: disk.storage });
  for (const title of numbers(10)) await add(client, title);
  fillDisk(disk);
  await expect(add(client, 'No room')).rejects.toMatchObject({ code: 'storage_full' });
  expect(await client.sync()).toBe(false);
  await sync();
  expect(await titles()).toEqual(numbers(10));

  const next = await restart();
  await next.sync();
  expect([next.client.status().pending, shownTitles(next.client)]).toEqual([0, numbers(10)]);
});

test('if the folder cannot be synced after the journal is rewritten, later commits still hold', async () => {
  const { storage, files } = await folder();
  const put = (key, value) => storage.commit(undefined, [{ store: 'outbox', key, value }]);
  await put('a', 'x'.repeat(600_000));
  const real = files.sync;
  let failures = 0;
  const sync = vi.spyOn(files, 'sync').mockImplementation(async function () {
    if (!(await this.stat()).isDirectory()) return real.call(this);
    failures++;
    throw Object.assign(new Error('I/O error'), { code: 'EIO' });
  });
  await put('a', 'y'.repeat(600_000));
  expect(failures).toBe(1);
  sync.mockRestore();
  await put('b', '2');
  await put('c', '3');
  await storage.close();
  const [entries] = await storage.read([{ store: 'outbox', from: '', to: '~' }]);
  expect(entries.map(([key, value]) => key + value[0])).toEqual(['ay', 'b2', 'c3']);
});
