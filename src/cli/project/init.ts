import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { SetupError } from '../../server/app/cli-entry.js';
import { type Manifest, packageRoot, readManifest } from './find.js';

/** The versions that Pawl itself uses, of those packages that the project does not name yet. */
function missing(manifest: Manifest, names: string[]) {
  const own = readManifest(packageRoot);
  const versions: Record<string, string | undefined> = {
    ...own.devDependencies,
    ...own.dependencies,
    ...own.peerDependencies,
  };
  // Pawl's own `typescript` is an older one, for its API. The project gets the one that Pawl checks with.
  versions.typescript = versions['@typescript/native']?.replace('npm:typescript@', '');
  const present = { ...manifest.dependencies, ...manifest.devDependencies };
  return Object.fromEntries(
    names.filter((name) => !present[name]).map((name) => [name, versions[name]]),
  );
}

function ignoreData(): void {
  const text = existsSync('.gitignore') ? readFileSync('.gitignore', 'utf8') : 'node_modules';
  if (!/^\/?\.pawl\/?\s*$/m.test(text)) writeFileSync('.gitignore', `${text.trimEnd()}\n.pawl\n`);
}

/** Adds a small working API to the project in the working directory, and overwrites nothing. */
export function init(given: string, { empty = false } = {}): void {
  const folder = relative('.', resolve(given)).replaceAll(sep, '/');
  const manifest = readManifest('.');
  if (manifest.pawl) throw new SetupError('package.json has a "pawl" field already.');
  if (!/^\w[\w./-]*$/.test(folder))
    throw new SetupError('Name a folder inside this one, in letters, digits, dots and dashes.');
  if (existsSync(folder))
    throw new SetupError(`${folder} exists. Name another folder: pawl init FOLDER`);

  const templates = join(packageRoot, 'templates');
  cpSync(join(templates, empty ? 'empty' : 'api'), folder, { recursive: true });
  cpSync(join(templates, 'tsconfig.json'), join(folder, 'tsconfig.json'));
  // The folder is ESM by itself, so that the app around it can stay CommonJS.
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }\n');
  const scripts = { ...manifest.scripts };
  // The placeholder of `npm init`.
  if (scripts.test?.includes('no test specified')) delete scripts.test;
  const test = `tsx --test ${folder}/*.test.ts`;
  // Without a script of its own, `npm start` runs a server.js.
  const start = existsSync('server.js') ? {} : { start: 'pawl serve' };
  const next = {
    ...manifest,
    pawl: { folder },
    engines: { ...readManifest(packageRoot).engines, ...manifest.engines },
    scripts: { ...start, dev: 'pawl dev', test, ...scripts },
    dependencies: { ...manifest.dependencies, ...missing(manifest, ['drizzle-orm', 'fastify']) },
    devDependencies: {
      ...manifest.devDependencies,
      ...missing(manifest, ['@types/node', 'drizzle-kit', 'tsx', 'typescript']),
    },
  };
  writeFileSync('package.json', `${JSON.stringify(next, null, 2)}\n`);
  ignoreData();
  const first = empty ? 'npx pawl add note title:text' : 'npx pawl generate';
  const steps = ['npm install', first, `npx ${test}`, 'npx pawl dev'];
  console.log(`Wrote ${folder}/ and added it to package.json. Next:\n\n  ${steps.join('\n  ')}`);
}
