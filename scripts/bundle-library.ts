import { globSync, readFileSync } from 'node:fs';
import { build } from 'esbuild';

/** The licence files of the packages that these files belong to, as comments. */
function licencesOf(inputs: string[]): string {
  const folders = inputs.flatMap(
    (path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const notices = [...new Set(folders)].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const texts = globSync(`${folder}/{LICEN,licen}*`).map((path) => readFileSync(path, 'utf8'));
    return [`${name} ${version} (${license})`, ...texts].join('\n');
  });
  return notices.sort().join('\n\n').replace(/^/gm, '// ');
}

/** One ES module for Node, with all that `entry` imports except TypeScript. */
export async function bundleLibrary(entry: string): Promise<string> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    external: ['typescript'],
    platform: 'node',
    format: 'esm',
    target: 'node26',
    // Otherwise the output names each input's path, which differs between checkouts.
    minify: true,
    // Some of the packages are CommonJS, and require Node's own modules.
    banner: {
      js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);",
    },
    metafile: true,
    write: false,
  });
  return `${outputFiles[0]?.text}\n${licencesOf(Object.keys(metafile.inputs))}\n`;
}
