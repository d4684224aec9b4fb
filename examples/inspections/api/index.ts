import { readFileSync } from 'node:fs';
import { type Api, defineModule, type Environment, environmentReader } from 'pawl/server';
import { inspectionHandlers, inspections } from './inspections.js';
import { regionHandlers, regions } from './regions.js';
import { siteHandlers, sites } from './sites.js';
import { webhookJob } from './webhook.js';

export default (env: Environment): Api => ({
  contract: JSON.parse(readFileSync(new URL('generated/openapi.json', import.meta.url), 'utf8')),
  modules: [
    defineModule({
      name: 'main',
      migrations: new URL('migrations', import.meta.url),
      kinds: [regions, sites, inspections],
      handlers: { ...regionHandlers, ...siteHandlers, ...inspectionHandlers },
      jobs: [webhookJob(environmentReader(env).httpUrl('WEBHOOK_URL'))],
    }),
  ],
});
