import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { cleared, rawStores } from '../offline/harness.js';
import { storageCases } from '../offline/storage-contract.js';
import { createPhone } from './phone.js';

function newPhone() {
  const phone = createPhone();
  onTestFinished(phone.remove);
  return phone;
}

const [keyA, keyB] = [randomBytes(32), randomBytes(32)];
const row = randomBytes(50_000);
const signIn = (head, key) => [
  { store: 'secrets', key: 'head', value: head },
  { store: 'secrets', key: 'key', value: key },
  { store: 'cache', key: 'row', value: row },
];
const wipe = cleared('secrets', 'cache');
const reason = { store: 'meta', key: 'reason', value: 'signed_out' };
const base64 = (bytes) => Buffer.from(bytes).toString('base64');
const keysIn = ({ keychain }) => Object.values(JSON.parse(keychain.get('pawl.key')?.text ?? '{}'));

async function secretsOf(storage) {
  const { head, key } = Object.fromEntries((await rawStores(storage)).secrets);
  return { head, key: key && base64(key) };
}

async function signedIn() {
  const phone = newPhone();
  const storage = phone.launch().expoStorage();
  await storage.commit(undefined, signIn('a', keyA));
  return { phone, storage };
}

const failOn = (pattern, message) => (step) => {
  if (pattern.test(step)) throw new Error(message);
};

test.each(Object.keys(storageCases))('on a phone, a storage %s', (name) => {
  const app = newPhone().launch();
  return app.storageCases[name](() => app.expoStorage());
});

test('the key is only in the keychain, in an item that stays on this phone', async () => {
  const { phone } = await signedIn();
  expect(keysIn(phone)).toEqual([base64(keyA)]);
  expect(phone.keychain.get('pawl.key').keychainAccessible).toMatch(/this device only/);
  for (const form of [keyA, base64(keyA)]) expect(phone.onDisk().includes(form)).toBe(false);
});

test('a wipe leaves neither the key nor the deleted pages', async () => {
  const { phone, storage } = await signedIn();
  const traces = () =>
    [0, 25_000, 49_000].map((at) => phone.onDisk().includes(row.subarray(at, at + 32)));
  await storage.close();
  expect(traces()).toContain(true);
  await storage.commit('a', [{ store: 'cache', key: 'again', value: row }]);
  await storage.commit('a', wipe);
  expect(traces()).not.toContain(true);
  expect(phone.keychain.size).toBe(0);
});

/** Kills the app before each step of a commit in turn, and returns what each next launch found. */
async function outcomesOfCrashes(changes) {
  const outcomes = new Set();
  for (let steps = 0, finished = false; !finished; steps++) {
    const { phone, storage } = await signedIn();
    let left = steps;
    finished = await new Promise((resolve) => {
      phone.fault = () => left-- === 0 && new Promise(() => resolve(false));
      storage.commit('a', changes).then(resolve);
    });
    phone.fault = undefined;
    const { head, key } = await secretsOf(phone.launch().expoStorage());
    expect(keysIn(phone), `after ${steps} steps`).toEqual(key ? [key] : []);
    outcomes.add(`${head} ${key}`);
  }
  return [...outcomes];
}

test('a crash in a sign-in leaves the old session or the new one, with its key alone', async () => {
  expect(await outcomesOfCrashes(signIn('b', keyB))).toEqual([
    `a ${base64(keyA)}`,
    `b ${base64(keyB)}`,
  ]);
});

test('a wipe deletes the key first, so a crash never leaves a wiped store with its key', async () => {
  expect(await outcomesOfCrashes([...wipe, reason])).toEqual([
    `a ${base64(keyA)}`,
    'a undefined',
    'undefined undefined',
  ]);
});

test('a key that has outlived an uninstall is deleted at the first read', async () => {
  const { phone } = await signedIn();
  phone.kill();
  for (const name of readdirSync(phone.folder)) rmSync(join(phone.folder, name));
  expect(await secretsOf(phone.launch().expoStorage())).toEqual({});
  expect(phone.keychain.size).toBe(0);
});

test('a keychain that cannot be read yet is an error, and not a lost key', async () => {
  const { phone } = await signedIn();
  const storage = phone.launch().expoStorage();
  phone.fault = failOn(/keychain/, 'User interaction is not allowed.');
  await expect(secretsOf(storage)).rejects.toMatchObject({ code: 'storage_unavailable' });
  phone.fault = undefined;
  expect(await secretsOf(storage)).toEqual({ head: 'a', key: base64(keyA) });
});

test('a wipe fails if the key cannot be deleted', async () => {
  const { phone, storage } = await signedIn();
  phone.fault = failOn(/keychain delete/, 'Could not delete the item');
  await expect(storage.commit('a', wipe)).rejects.toThrow('Could not delete');
});

test("nothing is read while the previous user's key cannot be deleted", async () => {
  const { phone, storage } = await signedIn();
  phone.fault = (step) => keysIn(phone).length > 1 && failOn(/keychain set/, 'Busy')(step);
  expect(await storage.commit('a', signIn('b', keyB))).toBe(true);
  await expect(secretsOf(storage)).rejects.toThrow('Busy');
  phone.fault = undefined;
  expect([await secretsOf(storage), keysIn(phone)]).toEqual([
    { head: 'b', key: base64(keyB) },
    [base64(keyB)],
  ]);
});

test('a full database is named, and a sign-in that does not fit leaves no key', async () => {
  const { phone, storage } = await signedIn();
  for (const db of phone.connections) db.exec('pragma max_page_count = 1');
  const tooMuch = [...signIn('b', keyB), { store: 'outbox', key: 'more', value: row }];
  await expect(storage.commit('a', tooMuch)).rejects.toMatchObject({ code: 'storage_full' });
  expect([await secretsOf(storage), keysIn(phone)]).toEqual([
    { head: 'a', key: base64(keyA) },
    [base64(keyA)],
  ]);
});

test('a wipe holds on a disk with no room for its log, and is finished once there is', async () => {
  const { phone, storage } = await signedIn();
  phone.fault = failOn(/^(delete|replace)/, 'Error code 13: database or disk is full');
  await expect(storage.commit('a', [...wipe, reason])).rejects.toThrow('full');
  expect(await storage.commit('a', wipe)).toBe(true);
  expect(await rawStores(storage)).toMatchObject({ secrets: [], cache: [] });
  expect(phone.keychain.size).toBe(0);

  phone.fault = undefined;
  await rawStores(storage);
  expect(await rawStores(phone.launch().expoStorage())).toMatchObject({ secrets: [], cache: [] });
});

test('a newer table is left untouched', async () => {
  const { phone } = await signedIn();
  phone.kill();
  using db = new DatabaseSync(join(phone.folder, 'pawl.db'));
  db.exec('pragma user_version = 2');
  await expect(secretsOf(phone.launch().expoStorage())).rejects.toMatchObject({
    code: 'newer_format',
  });
  expect(keysIn(phone)).toEqual([base64(keyA)]);
});

test('storages of two names share nothing, and a name cannot be a path', async () => {
  const { phone } = await signedIn();
  const { expoStorage } = phone.launch();
  expect(await secretsOf(expoStorage('staging'))).toEqual({});
  expect(await secretsOf(expoStorage())).toEqual({ head: 'a', key: base64(keyA) });
  expect(() => expoStorage('../other')).toThrow(/only letters/);
});
