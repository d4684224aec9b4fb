import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium } from './programs.js';

const offline = ['--disable-background-networking', '--disable-component-update', '--disable-sync'];

/** Even without a screen, each window loads its address bar's pop-ups, for a second of CPU time. */
const popUps = 'WebUIOmniboxPopup,WebUIOmniboxAimPopup';

/** Chromium obeys only the last `--disable-features`, so ours must repeat Playwright's. */
async function findOptions() {
  const executablePath = findChromium();
  const probe = await chromium.launchServer({ executablePath, args: offline, host: '127.0.0.1' });
  const disabled = probe.process().spawnargs.find((arg) => arg.startsWith('--disable-features='));
  await probe.kill();
  return { executablePath, args: [...offline, `${disabled ?? '--disable-features='},${popUps}`] };
}

let found: ReturnType<typeof findOptions> | undefined;
function options() {
  found ??= findOptions();
  return found;
}

export const launchChromium = async () => chromium.launch(await options());

/** A throwaway profile on disk. In any other context, IndexedDB is only in memory. */
export async function launchProfile() {
  const folder = mkdtempSync(join(tmpdir(), 'pawl-profile-'));
  const context = await chromium.launchPersistentContext(folder, await options());
  async function close() {
    await context.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
  return { context, close };
}
