import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { freePort } from '../../scripts/support/cluster.js';
import { asAdministrator, createDatabase } from '../support/database.js';
import { followGuide } from './guide.js';
import { pack } from './pack.js';
import { shell } from './shell.js';

vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });

const base = realpathSync(mkdtempSync(join(tmpdir(), 'pawl-package-')));
const [source, plain] = [join(base, 'source'), join(base, 'plain')];
const PAWL = join(base, `pawl-${manifest.version}.tgz`);

/** Really empty, because `npm init` makes a dependency of all that it finds. The first install has filled npm's cache. */
function emptyFolder(name) {
  mkdirSync(join(base, name));
  return join(base, name);
}

beforeAll(async () => {
  await pack(source);
  await shell(
    base,
    'mkdir plain; cd plain; npm init -y; npm install "$PAWL" @types/node@26 typescript@7 react @types/react',
    { PAWL },
  );
});

afterAll(() => rmSync(base, { recursive: true, force: true }));

async function expectShippedApi(folder) {
  const paths = ['health', 'docs', 'docs/assets/swagger-ui-bundle.js', 'openapi.json'];
  const script = `serve 'npx pawl serve'; for path in ${paths.join(' ')}; do curl -fsS -o answer "http://127.0.0.1:$PORT/$path"; done`;
  await shell(folder, script, { PORT: String(await freePort()) });
  expect(JSON.parse(readFileSync(join(folder, 'answer'), 'utf8')).paths).toHaveProperty('/trips');
}

const entries = Object.keys(manifest.exports)
  .map((name) => name.replace('household/*', 'household/items'))
  .filter((name) => !/\.(json|css)$/.test(name))
  // It loads only beside Expo, which test/phones installs.
  .filter((name) => name !== './offline/expo')
  .flatMap((name) =>
    name.includes('*')
      ? readdirSync('src/modules', { withFileTypes: true })
          .filter((entry) => entry.isDirectory())
          .map((module) => name.replace('*', module.name))
      : name,
  )
  .map((name) => name.replace('.', 'pawl'));

describe('installed from the tarball', () => {
  test('npx pawl serve runs the shipped API', () => expectShippedApi(plain));

  test('every export loads, and Fastify and Drizzle are there once', async () => {
    const imports = entries.map((name) => `import '${name}';`).join('');
    await shell(plain, `node --input-type=module -e "${imports}"`);
    const copies = await shell(plain, 'npm ls --all --parseable fastify drizzle-orm');
    expect(copies.match(/[^\n]*node_modules\/(fastify|drizzle-orm)$/gm).sort()).toEqual(
      ['drizzle-orm', 'fastify'].map((name) => join(plain, 'node_modules', name)),
    );
  });

  test('neither Expo nor React Native comes with it', () => {
    expect(
      readdirSync(join(plain, 'node_modules')).filter((name) =>
        /^(@?expo(-|$)|@?react-native)/.test(name),
      ),
    ).toEqual([]);
  });

  test("the project keeps its own TypeScript 7 as tsc, and no package's peer is wrong", async () => {
    expect(await shell(plain, 'npm ls --all >/dev/null; npx tsc -v')).toMatch(/^Version 7\./);
  });

  test.each([
    ['nodenext', 'nodenext'],
    ['bundler', 'esnext'],
  ])('every export has types under %s resolution', async (resolution, module) => {
    // With skipLibCheck, a declaration that cannot find its import makes an export `any`.
    const lines = entries.map(
      (name, n) =>
        `import * as e${n} from '${name}';\nexport const any${n}: never[] = [] as AnyIn<typeof e${n}>[];`,
    );
    writeFileSync(
      join(plain, 'types.mts'),
      `type AnyIn<T> = { [K in keyof T]: 0 extends 1 & T[K] ? K : never }[keyof T];
      ${lines.join('\n')}
      import { createClient } from 'pawl/client';
      const path = { tripId: '' };
      createClient({ baseUrl: '' }).PATCH('/trips/{tripId}', { params: { path, header: { 'If-Match': '' } }, body: {} });
      // @ts-expect-error
      createClient({ baseUrl: '' }).PATCH('/trips/{tripId}', { params: { path }, body: {} });`,
    );
    const flags = `--noEmit --strict --skipLibCheck --target es2022 --module ${module} --moduleResolution ${resolution}`;
    expect(await shell(plain, `npx tsc ${flags} types.mts`)).toBe('');
  });

  test('a frontend bundles no server code', async () => {
    const forBrowsers = entries.filter(
      (name) => !['pawl/server', 'pawl/offline/node', 'pawl/testing'].includes(name),
    );
    const contents = forBrowsers.map((name, n) => `export * as e${n} from '${name}';`).join('');
    const { metafile } = await build({
      stdin: { contents, resolveDir: plain },
      absWorkingDir: plain,
      bundle: true,
      platform: 'browser',
      format: 'esm',
      metafile: true,
      write: false,
    });
    const inputs = Object.keys(metafile.inputs);
    expect(inputs).toContain('node_modules/pawl/dist/client/offline/api/client.js');
    expect(
      inputs.filter((path) =>
        /pawl\/dist\/(server|cli)\/|handlers|fastify|drizzle|postgres|pglite|ajv\/|jose/.test(path),
      ),
    ).toEqual([]);
  });

  describe('a new project', () => {
    const folder = join(base, 'own');
    let printed;
    beforeAll(async () => {
      printed = await followGuide('docs/own-api.md', emptyFolder('own'), { PAWL });
    });

    test('the guide reaches a role, a filter and an offline write in under 20 lines', () => {
      expect(printed).toMatch(/pass 5\n.*fail 0/);
      const [, opening] = readFileSync('docs/own-api.md', 'utf8').split(/^## /m);
      const blocks = [...opening.matchAll(/^```(?:sh|ts).*?\n(.*?)^```$/gms)];
      const written = blocks.flatMap(([, text]) => text.split('\n')).filter(Boolean);
      expect(written.join('\n')).toMatch(/--writers.*goOffline.*query: \{ status/s);
      expect(written.length).toBeLessThan(20);
    });

    test('the package has its docs', () => {
      expect(readdirSync(join(folder, 'node_modules/pawl/docs'))).toEqual(
        readdirSync(join(source, 'docs')),
      );
    });

    test('its checks fail after a mistake', async () => {
      const edit = (path, from, to) =>
        writeFileSync(
          join(folder, path),
          readFileSync(join(folder, path), 'utf8').replace(from, to),
        );
      edit('api/sites.ts', 'increment(mergePatch(site, body))', 'mergePatch(site, body)');
      expect(await shell(folder, 'cd api; ! npx pawl perimeter')).toMatch(
        /updateSite.*api\/sites\.ts:\d+/s,
      );
      edit('api/sites.table.ts', 'name: text', "body: text('body'), name: text");
      edit('api/sites.yaml', 'maxLength: 200', 'maxLength: 300');
      expect(await shell(folder, '! npx pawl generate --check')).toMatch(
        /openapi.json is out of date.*tables.ts differs/s,
      );
      const added = await shell(
        folder,
        'npx pawl generate --name body; npx pawl generate --check; npx pawl migrate; cat api/migrations/0003_body.sql',
      );
      expect(added).toContain('ADD COLUMN "body"');
    });

    test('the inspections example passes its checks, and its tests on both engines', async () => {
      const example = join(base, 'inspections');
      cpSync(join(source, 'examples/inspections'), example, { recursive: true });
      // It asks for the same packages as a new project, so it can use that project's. tsx brings esbuild.
      const packagesOf = (root) => {
        const { dependencies, devDependencies } = JSON.parse(
          readFileSync(join(root, 'package.json'), 'utf8'),
        );
        return { ...dependencies, ...devDependencies, pawl: undefined, esbuild: undefined };
      };
      expect(packagesOf(example)).toEqual(packagesOf(folder));
      symlinkSync(join(folder, 'node_modules'), join(example, 'node_modules'));

      const generated = await shell(
        example,
        'npx pawl generate; npx pawl perimeter; npx tsc -p api; npx tsc -p page',
      );
      expect(generated).not.toMatch(/wrote api\/migrations|warning/);
      for (const PAWL_TEST_DATABASE_URL of ['', inject('postgresUrl')])
        expect(await shell(example, 'npm test', { PAWL_TEST_DATABASE_URL })).toMatch(
          /pass [1-9]\d*\n.*fail 0/,
        );
    });
  });

  test('the guide that adopts a table, as an owner who is no superuser', async () => {
    const { name, url, drop } = await createDatabase();
    await asAdministrator(`create role ${name} login createrole password 'only-for-this-test'`);
    await asAdministrator(`alter database ${name} owner to ${name}`);
    onTestFinished(async () => {
      await drop();
      await asAdministrator(`drop role if exists pawl_request_${name}, ${name}`);
    });
    const DATABASE_URL = Object.assign(new URL(url), {
      username: name,
      password: 'only-for-this-test',
    }).href;
    await followGuide('docs/adopt.md', emptyFolder('adopt'), { PAWL, DATABASE_URL });
  });
});

test('installed from a git URL, it has the same files and serves', async () => {
  const folder = emptyFolder('git');
  await shell(folder, 'npm init -y; npm install "git+file://$SOURCE"', {
    SOURCE: source,
  });
  expect(
    await shell(base, 'diff -rq -x node_modules plain/node_modules/pawl git/node_modules/pawl'),
  ).toBe('');
  await expectShippedApi(folder);
});
