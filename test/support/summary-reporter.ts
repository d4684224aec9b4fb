import { writeFileSync } from 'node:fs';
import {
  findChromium,
  findFirefox,
  findPostgres,
  findWebKit,
} from '../../scripts/support/programs.js';

/** Says what a run left out, and hands its counts to `.ci/run`. */
export default class SummaryReporter {
  constructor({ quick = false } = {}) {
    this.quick = quick;
  }

  onTestRunEnd(modules, errors) {
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    const inState = (state) => tests.filter((test) => test.result().state === state);
    const leftOut = [
      !findPostgres() &&
        'every suite on PostgreSQL, with locks, races and several servers: install PostgreSQL or set DATABASE_URL',
      this.quick &&
        'the second run of most suites, on the embedded engine, Firefox, WebKit and the slowest suites: use `npx vitest run`',
      !findChromium() && 'the browser suites: install Chromium or set CHROMIUM_PATH',
      !findFirefox() && 'the offline client in Firefox: install Firefox or set FIREFOX_PATH',
      !findWebKit() && 'the offline client in WebKit: install WebKitWebDriver and Xvfb',
      !process.env.TEST_INSTALLS && 'the packed package and its guides: set TEST_INSTALLS=1',
      ...inState('skipped').map((test) => `${test.fullName}: ${test.result().note ?? 'skipped'}`),
    ].filter(Boolean);
    if (!process.argv.includes('-t')) for (const line of leftOut) console.log(`Left out: ${line}`);
    const failed =
      inState('failed').length +
      errors.length +
      modules.filter((module) => module.errors().length > 0).length;
    const summary = { passed: inState('passed').length, failed, leftOut: leftOut.length };
    if (process.env.TEST_SUMMARY_FILE)
      writeFileSync(process.env.TEST_SUMMARY_FILE, JSON.stringify(summary));
  }
}
