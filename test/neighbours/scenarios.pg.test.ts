import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { scenarios } from '../../scripts/bench/neighbours/scenarios.js';
import { openSite } from '../../scripts/bench/neighbours/site.js';
import { postgresPrograms } from '../../scripts/support/programs.js';

// Each scenario checks its own answers. `npm run bench:neighbours` times the same ones.
describe.skipIf(!postgresPrograms())(
  'G11: with a heap of 400 MB, another tenant is still served',
  () => {
    let site;
    beforeAll(async () => {
      site = await openSite();
    });
    afterAll(() => site?.close());

    test.each(scenarios.map((scenario) => [scenario.name, scenario]))('%s', async (_, scenario) => {
      await site.run(scenario);
      expect((await site.call(site.neighbour.token, '/me')).status).toBe(200);
    });
  },
);
