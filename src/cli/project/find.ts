import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { SetupError } from '../../server/app/cli-entry.js';

/** Where Pawl itself is installed. */
export const packageRoot = join(import.meta.dirname, '../../..');

/** A team's own API. */
export interface Project {
  /** The folder of its package.json. */
  root: string;
  /** The folder of its index.ts, openapi.yaml and tsconfig.json. */
  folder: string;
}

export interface Manifest {
  engines?: Record<string, string>;
  [field: string]: unknown;
  pawl?: { folder?: unknown };
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

export function readManifest(folder: string): Manifest {
  const path = join(folder, 'package.json');
  try {
    return existsSync(path) ? JSON.parse(new TextDecoder().decode(readFileSync(path))) : {};
  } catch (error) {
    throw new SetupError(`${path} cannot be read: ${(error as Error).message}`);
  }
}

/** The project of the nearest package.json that has a `pawl` field, from `root` upwards. */
export function findProject(root = process.cwd()): Project | undefined {
  const { pawl } = readManifest(root);
  if (pawl === undefined) return dirname(root) === root ? undefined : findProject(dirname(root));
  const folder = typeof pawl?.folder === 'string' ? resolve(root, pawl.folder) : undefined;
  if (folder && existsSync(join(folder, 'index.ts'))) return { root, folder };
  throw new SetupError(
    `"pawl" in ${join(root, 'package.json')} must be such as { "folder": "api" }, and that folder must have an index.ts.`,
  );
}

export function requireProject(): Project {
  const project = findProject();
  if (project) return project;
  throw new SetupError(
    'No package.json here or above has a "pawl" field. Start a project with: pawl init',
  );
}

/** The paths that match, leaving out installed packages and hidden folders. */
export const filesIn = (folder: string, pattern: string): string[] =>
  globSync(pattern, { cwd: folder, exclude: ['**/node_modules'] })
    .map((path) => join(folder, path))
    .sort();
