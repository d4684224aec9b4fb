import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { findChromium, findFirefox, findPostgres, findWebKit } from './scripts/support/programs.js';
import SummaryReporter from './test/support/summary-reporter.js';

// The suffix of a test file says what it needs.
const onEachEngine = 'test/**/*.api.test.ts';
const onPostgres = 'test/**/*.pg.test.ts';
const onEmbedded = 'test/**/*.embedded.test.ts';
const inBrowser = 'test/**/*.browser.test.ts';
// These pack and install the package, which takes minutes and needs the registry.
const installing = 'test/**/*.install.test.ts';

// A quick run repeats only these on the embedded engine. List any file that has tests for it alone.
const quickOnEmbedded = [
  'test/kernel/{events,guarded,push,row-security}.api.test.ts',
  'test/server/process.api.test.ts',
];

// A quick run leaves out these slow ones.
const onlyInFullRun = [
  'test/personal-data/backup.pg.test.ts',
  'test/access/large-region.pg.test.ts',
  'test/cluster/**',
  'test/conflicts/form.browser.test.ts',
  'test/deploys/releases.api.test.ts',
  'test/offline-browser/watches.browser.test.ts',
  'test/lists/locales.pg.test.ts',
  'test/offline/watch-property.api.test.ts',
  'test/phones/simulation.pg.test.ts',
  'test/project/*.{pg,embedded}.test.ts',
  'test/web/{offline,roadbook,roles,screens}.browser.test.ts',
  'test/neighbours/scenarios.pg.test.ts',
  'test/operations/{backup,generated-requests,stress}.api.test.ts',
  'test/server/{full-disk.embedded,killing-job.pg}.test.ts',
];

// A full run repeats these in Firefox and WebKit.
const inEveryBrowser = 'test/offline-browser/{reloads,storage,tabs,vault}.browser.test.ts';
const otherBrowsers = [findFirefox() && 'firefox', findWebKit() && 'webkit'].filter(
  Boolean,
) as string[];

const build = 'test/support/set-up-build.ts';
const postgres = findPostgres();
const browserSuites = findChromium() ? [inBrowser] : [];

const project = (name: string, test: object) => ({
  ssr: { resolve: { conditions: ['pawl-source'] } },
  test: {
    name,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // Loading and warming up the server's code takes seconds, so a worker keeps it for its next file.
    isolate: false,
    setupFiles: ['test/support/restore-globals.ts'],
    ...test,
  },
});

export default defineConfig(({ mode }) => {
  // Without PostgreSQL, the embedded engine is the only one that can run a suite.
  const quick = mode === 'quick' && !!postgres;
  return {
    test: {
      // One more than the cores, because a test spends part of its time waiting.
      maxWorkers: Math.min(availableParallelism() + 1, 6),
      projects: [
        project('unit', {
          include: ['test/**/*.test.ts'],
          exclude: [onEachEngine, onPostgres, onEmbedded, inBrowser, installing],
          typecheck: {
            enabled: true,
            include: ['test/**/*.test-d.ts'],
            tsconfig: 'test/tsconfig.json',
          },
        }),
        project('embedded', {
          include: quick
            ? quickOnEmbedded
            : [onEachEngine, onEmbedded, ...(postgres ? [] : browserSuites)],
          globalSetup: [build, 'test/support/set-up-embedded.ts'],
        }),
        ...(postgres
          ? [
              project('postgres', {
                include: [
                  onEachEngine,
                  onPostgres,
                  ...browserSuites,
                  ...(process.env.TEST_INSTALLS ? [installing] : []),
                ],
                exclude: quick ? onlyInFullRun : [],
                globalSetup: [build, 'test/support/set-up-postgres.ts'],
              }),
            ]
          : []),
        ...(mode === 'quick' ? [] : otherBrowsers).map((browser) =>
          project(browser, {
            include: [inEveryBrowser],
            provide: { browser },
            testTimeout: 180_000,
            globalSetup: [`test/support/set-up-${postgres ? 'postgres' : 'embedded'}.ts`],
          }),
        ),
      ],
      reporters: ['default', new SummaryReporter({ quick })],
    },
  };
});
