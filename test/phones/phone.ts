import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundle } from '../../scripts/support/page.js';
import { nativeModules } from './native-modules.js';
import { createRuntime } from './runtime.js';

/** Bundles a module as Metro would resolve it, with the native modules left out. */
export const bundleForPhone = (source) =>
  bundle(source, {
    format: 'cjs',
    conditions: ['pawl-source', 'react-native'],
    external: ['expo-*', 'react-native'],
    define: { 'process.env.NODE_ENV': '"production"' },
  });

const pawl = await bundleForPhone(`
  export * from 'pawl/offline';
  export * from 'pawl/offline/expo';
  export { contract } from 'pawl/contract';
  export { storageCases } from './test/offline/storage-contract.ts';
  import { householdEffects } from 'pawl/effects/household';
  import { retailEffects } from 'pawl/effects/retail';
  import { tripEffects } from 'pawl/effects/trips';
  export const effects = { ...tripEffects, ...householdEffects, ...retailEffects };`);

/** A disk and a keychain, which outlive the app that runs on them. */
export function createPhone() {
  let launches = 0;
  const phone = {
    folder: mkdtempSync(join(tmpdir(), 'pawl-phone-')),
    keychain: new Map(),
    connections: new Set(),
    appStateListeners: new Set(),
    /** Runs before each statement and each call to the keychain, and may throw or stall. */
    fault: undefined,

    /** Ends the running app with no warning, and starts it in a new realm. Returns its exports. */
    launch(code = pawl) {
      phone.kill();
      const own = launches;
      const before = (step) => (own === launches ? phone.fault?.(step) : new Promise(() => {}));
      const { realm, run } = createRuntime();
      const modules = nativeModules({ ...phone, before }, realm);
      const module = { exports: {} };
      run(`(require, module) => {${code}\n}`)((name) => modules[name], module);
      return module.exports;
    },
    kill() {
      launches++;
      for (const db of phone.connections) db.close();
      phone.connections.clear();
      phone.appStateListeners.clear();
    },
    setAppState(state) {
      for (const listener of phone.appStateListeners) listener(state);
    },
    /** Every byte of the app's files. */
    onDisk: () =>
      Buffer.concat(
        readdirSync(phone.folder).map((name) => readFileSync(join(phone.folder, name))),
      ),
    remove() {
      phone.kill();
      rmSync(phone.folder, { recursive: true });
    },
  };
  return phone;
}
