import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  type Api,
  type Environment,
  environmentReader,
  jwksFromEnvironment,
  onlyModules,
  SetupError,
} from '../../server/app/cli-entry.js';
import { findProject, type Project } from './find.js';

let allowsTypeScript = false;

/** From now on, this process can import the project's TypeScript. */
export async function allowTypeScript({ folder }: Project): Promise<void> {
  if (allowsTypeScript) return;
  allowsTypeScript = true;
  // Not `tsImport`, which would load a second copy of Pawl and of Drizzle for the project.
  const { register } = await import('tsx/esm/api');
  register({ tsconfig: join(folder, 'tsconfig.json') });
}

export const importFile = (path: string): Promise<Record<string, unknown>> =>
  import(pathToFileURL(path).href);

async function ownApi(project: Project, env: Environment): Promise<Api> {
  if (!existsSync(join(project.folder, 'generated')))
    throw new SetupError(`${project.folder} has no generated files yet. Run: pawl generate`);
  await allowTypeScript(project);
  const path = join(project.folder, 'index.ts');
  const { default: exported } = await importFile(path);
  const api: Partial<Api> | undefined =
    typeof exported === 'function' ? await exported(env) : exported;
  if (api?.contract && Array.isArray(api.modules)) return api as Api;
  throw new SetupError(
    `The default export of ${path} must be { contract, modules }, or a function that gives it.`,
  );
}

/** The API of the project around the working directory, or else the shipped one. */
export async function loadApi(env: Environment = process.env): Promise<Api> {
  const project = findProject();
  const api = project ? await ownApi(project, env) : (await import('../../api.js')).shippedApi(env);
  const known = api.modules.map(({ name }) => name);
  const on = environmentReader(env).list('PAWL_MODULES', `some of ${known.join(', ')}`, (name) =>
    known.includes(name),
  );
  return {
    ...onlyModules(api, on.length > 0 ? on : known),
    authenticate: api.authenticate ?? jwksFromEnvironment(env),
  };
}
