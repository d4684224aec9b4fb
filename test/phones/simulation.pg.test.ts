import { expect, onTestFinished, test } from 'vitest';
import { useSimulatedServer } from '../simulation/server.js';
import { simulate } from '../simulation/simulate.js';
import { createPhone } from './phone.js';

const server = useSimulatedServer();

test('the simulation passes on SQLite, in the runtime of a phone', {
  timeout: 360_000,
}, async () => {
  const phone = createPhone();
  onTestFinished(phone.remove);

  const app = phone.launch();
  let devices = 0;
  const platform = { ...app, createStorage: () => app.expoStorage(`device-${++devices}`) };
  const parameters = { numRuns: 12, seed: 1, endOnFailure: true };
  const { report, counts } = await simulate(server, parameters, platform);
  if (report.failed) throw report.errorInstance;

  expect(phone.keychain.size).toBe(devices);
  expect(Object.keys(counts)).toEqual(
    expect.arrayContaining([
      'a client restarted in doubt',
      'a commit failed',
      'a device locked: offline_limit',
      'a device locked: revoked',
      'a device locked: signed_out',
      'a parcel was opened',
      'a write was applied again',
      'another user signed in',
    ]),
  );
});
