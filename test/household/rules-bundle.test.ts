import { build } from 'esbuild';
import { expect, test } from 'vitest';

async function bundledFor(rules) {
  const { metafile } = await build({
    entryPoints: rules.map((name) => `src/modules/household/rules/${name}.ts`),
    platform: 'browser',
    conditions: ['pawl-source'],
    bundle: true,
    metafile: true,
    write: false,
    outdir: 'unused',
  });
  return Object.keys(metafile.inputs).join('\n');
}

test('the rules bundle for a browser, and only those of events bring the time zone library along', async () => {
  expect(await bundledFor(['events', 'occurrences'])).toContain('temporal-polyfill');
  expect(await bundledFor(['items', 'points', 'shopping', 'meal-plan'])).not.toContain('temporal');
});
