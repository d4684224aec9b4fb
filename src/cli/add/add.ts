import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { kernelKinds, SetupError } from '../../server/app/cli-entry.js';
import { readContract } from '../contract/read-contract.js';
import { filesIn, type Project } from '../project/find.js';
import { planHarmlessMigrations, saveMigration } from '../project/migrations/generate.js';
import { generateContract } from '../project/sources.js';
import { exportsOf, handlersFile, tableFile } from './code-files.js';
import { contractFile } from './contract-file.js';
import { parseResource, type Resource, type ResourceOptions } from './resource.js';
import { withIncluded } from './root-contract.js';
import { declaredIn, identifiersIn, withResource } from './source-code.js';
import { testFile } from './test-file.js';

/** The server has these routes beside the contract's. */
const serverPaths = ['docs', 'metrics'];

/** Writes files in the API's folder, and can put them all back. */
function changesIn(folder: string) {
  const before = new Map<string, string | undefined>();
  return {
    create(name: string, text: string) {
      const path = join(folder, name);
      if (existsSync(path)) throw new SetupError(`${relative('.', path)} exists already.`);
      before.set(path, undefined);
      writeFileSync(path, text);
    },
    edit(name: string, change: (text: string) => string) {
      const path = join(folder, name);
      if (!existsSync(path)) throw new SetupError(`${relative('.', path)} is missing.`);
      const text = readFileSync(path, 'utf8');
      before.set(path, text);
      writeFileSync(path, change(text));
    },
    undo() {
      for (const [path, text] of before)
        if (text === undefined) rmSync(path, { force: true });
        else writeFileSync(path, text);
    },
    print() {
      for (const [path, text] of before)
        console.log(`${text === undefined ? 'wrote' : 'changed'} ${relative('.', path)}`);
    },
  };
}

function checkName({ many }: Resource, own: { kinds: string[]; tables: string[] }): void {
  const isPawls =
    kernelKinds.some(({ model }) => model.name === many.camel) || serverPaths.includes(many.kebab);
  const fault =
    (isPawls && `Pawl has ${many.words} of its own`) ||
    (own.kinds.includes(many.camel) && `The API has ${many.words} already`) ||
    (own.tables.includes(many.snake) && `The API has a table ${many.snake} already`);
  if (fault) throw new SetupError(`${fault}. Choose another name.`);
}

/** Writes a resource's files, registers them and generates. If any step fails, the project stays as it was. */
export async function add(
  project: Project,
  name: string,
  fields: readonly string[],
  options: ResourceOptions,
): Promise<void> {
  const { folder } = project;
  const declared = filesIn(folder, '**/*.ts').map((path) => declaredIn(readFileSync(path, 'utf8')));
  const kinds = declared.flatMap((file) => file.kinds);
  const resource = parseResource(name, fields, { ...options, kinds: [...kinds, 'users'] });
  checkName(resource, { kinds, tables: declared.flatMap((file) => file.tables) });

  const { file, many } = resource;
  const wiring = filesIn(folder, '{index,tables}.ts').map((path) => readFileSync(path, 'utf8'));
  const names = exportsOf(resource, identifiersIn(wiring.join('\n')));
  const root = join(folder, 'openapi.yaml');
  const changes = changesIn(folder);
  try {
    changes.create(`${file}.yaml`, contractFile(resource));
    changes.create(`${file}.table.ts`, tableFile(resource, names));
    changes.create(`${file}.ts`, handlersFile(resource, names));
    changes.edit('openapi.yaml', (text) => withIncluded(text, resource));
    changes.edit('tables.ts', (text) => `${text.trimEnd()}\nexport * from './${file}.table.js';\n`);
    changes.edit('index.ts', (text) => withResource(text, `./${file}.js`, names));
    changes.create(`${file}.test.ts`, testFile(resource, await readContract(root)));
    const migrations = await planHarmlessMigrations(project, `add_${many.snake}`);
    await generateContract(project);
    for (const migration of migrations) saveMigration(migration);
  } catch (error) {
    changes.undo();
    throw error instanceof SetupError
      ? new SetupError(`${error.message}\nNothing was added.`)
      : error;
  }
  changes.print();
  console.log(
    `\nAdded /${many.kebab}. Run its tests with "npm test", or serve it with "npx pawl dev".`,
  );
}
