import { build } from 'esbuild';
import { expect, test } from 'vitest';

test('the SDK is not among what a server loads at its start', async () => {
  const entryPoints = ['src/server/index.ts', 'src/server/app/cli-entry.ts'];
  const options = { bundle: true, packages: 'external', format: 'esm', outdir: 'unused' };
  const { metafile } = await build({ ...options, entryPoints, metafile: true, write: false });
  function loadedFrom(paths) {
    const loaded = new Set(paths);
    for (const path of loaded) {
      const imports = metafile.inputs[path]?.imports ?? [];
      for (const { kind, path } of imports) if (kind === 'import-statement') loaded.add(path);
    }
    return [...loaded];
  }
  const sdk = '@modelcontextprotocol/server';
  expect(loadedFrom(['src/server/http/mcp/exchange.ts'])).toContain(sdk);
  expect(loadedFrom(entryPoints)).toContain('src/server/http/mcp/route.ts');
  expect(loadedFrom(entryPoints)).not.toContain(sdk);
});
