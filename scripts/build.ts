import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { writeFiles } from '../src/cli/contract/write-files.js';
import { buildApp } from './build-app.js';
import { bundleLibrary } from './bundle-library.js';

const bundled = join('src', 'cli/contract/openapi-typescript.ts');
const sources = readdirSync('src', { recursive: true, encoding: 'utf8' });
const { outputFiles } = await build({
  entryPoints: sources
    .filter((name) => /\.(tsx?|css)$/.test(name) && !name.endsWith('.d.ts'))
    .filter((name) => !name.startsWith('web'))
    .map((name) => join('src', name))
    .filter((path) => path !== bundled),
  outdir: 'dist',
  outbase: 'src',
  // Browsers run some of these files too, so the syntax must suit both.
  target: ['node26', 'es2024'],
  write: false,
});

// Only what differs is written, so that a second `npm start` cannot disturb one that is loading.
writeFiles({
  ...Object.fromEntries(outputFiles.map(({ path, text }) => [path, text])),
  'dist/cli/contract/openapi-typescript.js': await bundleLibrary(bundled),
  'dist/generated/openapi.json': readFileSync('src/generated/openapi.json', 'utf8'),
});

await buildApp();
