import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { filesOf } from '../../src/cli/contract/generate.js';
import { createProject } from '../project/project.js';
import { petsContract } from './pets/api.js';

test("the generated types say what handlers and callers of a team's contract really get", async () => {
  const project = createProject();
  const files = {
    ...(await filesOf(await petsContract())),
    'package.json': '{ "type": "module" }',
    'tsconfig.json': readFileSync('templates/api/tsconfig.json', 'utf8'),
    'use.ts': readFileSync(new URL('pets/typed-use.ts', import.meta.url), 'utf8'),
  };
  for (const [name, text] of Object.entries(files)) project.write(name, text);
  // This checkout's build has no declarations, so the compiler reads the source.
  const tsc = resolve('node_modules/@typescript/native/bin/tsc');
  expect(await project.node(tsc, '--customConditions', 'pawl-source')).toBe('');
}, 120_000);
