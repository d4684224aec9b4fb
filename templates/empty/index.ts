import { readFileSync } from 'node:fs';
import { type Api, defineModule } from 'pawl/server';

const main = defineModule({
  name: 'main',
  migrations: new URL('migrations', import.meta.url),
  kinds: [],
  handlers: {},
});

export default {
  contract: JSON.parse(readFileSync(new URL('generated/openapi.json', import.meta.url), 'utf8')),
  modules: [main],
} satisfies Api;
