import {
  appendFileSync,
  cpSync,
  globSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { pack } from '../package/pack.js';
import { shell } from '../package/shell.js';
import { phoneEntries } from './entries.js';

vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });

const base = realpathSync(mkdtempSync(join(tmpdir(), 'pawl-expo-')));
const app = join(base, 'app');
const env = {
  PAWL: join(base, `pawl-${manifest.version}.tgz`),
  EXPO_NO_TELEMETRY: '1',
  EXPO_OFFLINE: '1',
  // Metro's cache goes with the rest.
  TMPDIR: base,
};
/** A Hermes bytecode file starts with this. */
const hermesMagic = 'c61fbc03c103191f';

function bytecodeFor(platform) {
  const [file] = globSync(join(app, 'dist/_expo/static/js', platform, '*.hbc'));
  const bytecode = readFileSync(file);
  expect(bytecode.toString('hex', 0, 8)).toBe(hermesMagic);
  return bytecode;
}

beforeAll(async () => {
  await pack(join(base, 'source'));
  cpSync(join(base, 'source/examples/expo'), app, { recursive: true });
  const [, commands] = /```sh\n(.*?)```/s.exec(readFileSync(join(app, 'README.md'), 'utf8'));
  await shell(app, commands, env);
});

afterAll(() => rmSync(base, { recursive: true, force: true }));

test.each(['android', 'ios'])(
  "the README's commands compile the app for Hermes on %s",
  (platform) => {
    const bytecode = bytecodeFor(platform);
    for (const text of ['secure_delete = on', '/sync/events', 'not synced'])
      expect(bytecode.includes(text), text).toBe(true);
    expect(bytecode.includes('pawl.outcomes'), 'server code').toBe(false);
  },
);

test("Pawl's Expo source has no type error against the real packages", async () => {
  const filter = (path) => !path.endsWith('peers.d.ts');
  cpSync('src/client/storage', join(app, 'storage'), { recursive: true, filter });
  const config = { extends: './tsconfig.json', files: ['storage/expo/index.ts'] };
  writeFileSync(join(app, 'storage.json'), JSON.stringify(config));
  expect(await shell(app, 'npx tsc -p storage.json')).toBe('');
});

test('Metro and Hermes take every export for phones', async () => {
  const exports = phoneEntries.map((name, n) => `export * as e${n} from '${name}';\n`);
  appendFileSync(join(app, 'index.ts'), exports.join(''));
  await shell(app, 'npx expo export --platform android', env);
  expect(bytecodeFor('android').includes('priceBasket')).toBe(true);
});
