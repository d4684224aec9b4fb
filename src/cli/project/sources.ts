import { existsSync, globSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { digestOf, digestsRead } from '../contract/digests.js';
import { writeFiles } from '../contract/write-files.js';
import type { GenerateOptions } from '../contract/write-generated.js';
import { type Project, packageRoot, readManifest } from './find.js';

/** What `generated/` was written from. Comparing it takes milliseconds, and reading the contract much longer. */
interface Sources {
  /** Pawl's version, and the digest of its own part of the contract. */
  pawl: string;
  /** Digests, by path from the API's folder. */
  files: Record<string, string>;
}

const kernelFolder = join(packageRoot, 'openapi/kernel');
const recordIn = (folder: string) => join(folder, 'generated/sources.json');

function pawlNow(): string {
  const parts = globSync('*.yaml', { cwd: kernelFolder }).sort();
  const bytes = Buffer.concat(parts.map((name) => readFileSync(join(kernelFolder, name))));
  return `${readManifest(packageRoot).version} ${digestOf(bytes)}`;
}

function recorded(folder: string): Sources | undefined {
  try {
    return JSON.parse(readFileSync(recordIn(folder), 'utf8'));
  } catch {
    // It is missing, or a merge has left conflict markers in it.
    return undefined;
  }
}

/** The team's contract files that this process has read. */
export const contractFilesRead = (): string[] =>
  [...digestsRead.keys()].filter(
    (path) => dirname(path) !== kernelFolder && basename(path) !== 'offline-inputs.json',
  );

/** Writes `generated/`, with the record of its sources. Gives whether all is well. */
export async function generateContract({ folder }: Project, options: GenerateOptions = {}) {
  const { writeGenerated } = await import('../contract/write-generated.js');
  const ok = await writeGenerated(join(folder, 'openapi.yaml'), join(folder, 'generated'), options);
  const files = contractFilesRead()
    .map((path) => [relative(folder, path).replaceAll(sep, '/'), digestsRead.get(path)])
    .sort();
  const text = JSON.stringify({ pawl: pawlNow(), files: Object.fromEntries(files) }, null, 2);
  const [stale] = writeFiles({ [recordIn(folder)]: `${text}\n` }, options);
  if (!stale || !options.check) return ok;
  console.log(`${relative('.', stale)} is out of date: generate it again`);
  return false;
}

/** Why `generated/` is out of date, if it is. A file that is missing does not count: a deployed build may leave it out. */
export function contractChange({ folder }: Project): string | undefined {
  const sources = recorded(folder);
  const generated = relative('.', join(folder, 'generated'));
  if (!sources?.files) return `${generated} is out of date`;
  if (sources.pawl !== pawlNow()) return `${generated} was written by another version of Pawl`;
  const changed = Object.entries(sources.files)
    .map(([name, digest]) => ({ path: resolve(folder, name), digest }))
    .find(({ path, digest }) => existsSync(path) && digestOf(readFileSync(path)) !== digest);
  return changed && `${relative('.', changed.path)} has changed since ${generated} was written`;
}
