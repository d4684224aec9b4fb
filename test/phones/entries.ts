import { readdirSync } from 'node:fs';
import manifest from '../../package.json' with { type: 'json' };

const notForPhones = /^\.\/(server|testing|offline\/node|react\/inspector.*|package\.json)$/;
const modules = readdirSync('src/modules').filter((name) => !name.includes('.'));

/** Every export that an app on a phone may import. A new one counts unless it is named above. */
export const phoneEntries = Object.keys(manifest.exports)
  .filter((name) => !notForPhones.test(name) && !name.includes('household/*'))
  .flatMap((name) => (name.includes('*') ? modules.map((one) => name.replace('*', one)) : name))
  .map((name) => name.replace('.', 'pawl'));
