import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesOf } from '../../src/cli/contract/generate.js';
import { createProject } from '../project/project.js';
import { petsContract } from './pets/api.js';

test("the generated types say what handlers and callers of a team's contract really get", async () => {
  const project = createProject();
  const files = {
    ...(await filesOf(await petsContract())),
    'tsconfig.json': readFileSync('templates/tsconfig.json', 'utf8'),
    'use.ts': readFileSync(new URL('pets/typed-use.ts', import.meta.url), 'utf8'),
  };
  project.write('package.json', '{ "type": "module" }');
  mkdirSync(join(project.root, 'api'));
  for (const [name, text] of Object.entries(files)) project.write(`api/${name}`, text);
  expect(await project.typecheck()).toBe('');
}, 120_000);
