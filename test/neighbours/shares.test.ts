import { expect, test } from 'vitest';
import { Shares } from '../../src/server/db/shares.js';

function takeAll(shares, tenant) {
  const releases = [];
  while (shares.hasRoom(tenant)) releases.push(shares.take(tenant));
  return releases;
}

test('each tenant leaves room for the next', () => {
  const shares = new Shares(9);
  expect(['a', 'b', 'c', 'd', 'e'].map((tenant) => takeAll(shares, tenant).length)).toEqual([
    5, 2, 1, 1, 0,
  ]);
});

test("a tenant's backlog does not go before another tenant's first wait", async () => {
  const [shares, served] = [new Shares(1), []];
  const first = shares.take('busy');
  const waits = ['busy', 'busy', 'busy', 'other'].map(async (tenant) => {
    const release = await shares.wait(tenant, 60_000);
    served.push(tenant);
    release();
  });
  first();
  await Promise.all(waits);
  expect(served).toEqual(['busy', 'other', 'busy', 'busy']);
});

test('a wait that runs out takes nothing, and a second release gives nothing back', async () => {
  const shares = new Shares(2);
  const [release] = [shares.take('a'), shares.take('b')];
  expect(await shares.wait('c', 1)).toBeUndefined();
  release();
  release();
  expect(shares.used).toBe(1);
});
