import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { phoneEntries } from './entries.js';
import { missingUses } from './missing-uses.js';
import { bundleForPhone, createPhone } from './phone.js';
import { createRuntime } from './runtime.js';

const everything = phoneEntries.map((name, n) => `export * as e${n} from '${name}';`).join('');

function launch(code) {
  const phone = createPhone();
  onTestFinished(phone.remove);
  return phone.launch(code);
}

test.each([
  'crypto.getRandomValues(new Uint8Array(1))',
  'Buffer.from("")',
  'process.env',
  'indexedDB.open("")',
  'new BroadcastChannel("")',
  'Array.fromAsync([])',
  'new Uint8Array().toBase64()',
  'new Float64Array().toSorted()',
  'new Intl.PluralRules()',
  'Temporal.Now',
  'new Request("http://localhost").body.getReader',
])('the stripped runtime cannot run %s', (code) => {
  expect(() => createRuntime().run(code)).toThrow(
    /is not (defined|a function|a constructor)|of undefined/,
  );
});

test("the client's Web Crypto fails there, and Expo's entry does not fake it", async () => {
  const { webCipher } = launch(
    await bundleForPhone(
      "import 'pawl/offline/expo'; export * from './src/client/storage/web-cipher.ts';",
    ),
  );
  expect(() => webCipher.importKey(new Uint8Array(32))).toThrow(/of undefined/);
});

test('every export for phones loads there', async () => {
  expect(Object.keys(launch(await bundleForPhone(everything)))).toHaveLength(phoneEntries.length);
});

test('the household rules follow a time zone there, though it has no Temporal', async () => {
  const { startMsOn } = launch(
    await bundleForPhone("export * from 'pawl/rules/household/series';"),
  );
  const startMs = startMsOn({ startTime: '09:00', timeZone: 'Europe/Paris' }, '2027-07-01');
  expect(startMs).toBe(Date.parse('2027-07-01T07:00Z'));
});

test('no source that a phone runs uses what a phone lacks', async () => {
  const { metafile } = await build({
    stdin: { contents: everything, resolveDir: '.' },
    bundle: true,
    write: false,
    metafile: true,
    conditions: ['pawl-source'],
    external: ['expo-*', 'react-native'],
  });
  // `pawl/offline` has these, but never calls them with `expoStorage`.
  // The online client shares its stream only where there is a `document`.
  const forBrowsers = /(storage\/(browser-tabs|indexed-db|web-cipher)|shared-events)\.ts$/;
  const files = Object.keys(metafile.inputs).filter(
    (file) => file.startsWith('src/') && !forBrowsers.test(file),
  );
  expect(files).toContain('src/client/offline/sync/push.ts');
  const sample = 'test/phones/not-for-phones.ts';
  expect(missingUses([...files, sample])).toEqual(
    [
      'Crypto.subtle',
      'localStorage',
      'document',
      'BroadcastChannel',
      'Intl.Segmenter',
      'Uint8Array.toSorted',
      'Map.getOrInsert',
      'Array.fromAsync',
      'the v flag',
    ].map((use) => `${sample}: ${use}`),
  );
});
