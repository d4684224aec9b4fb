import { randomBytes } from 'node:crypto';
import {
  createReadStream,
  createWriteStream,
  existsSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { constants, createGunzip, createGzip } from 'node:zlib';
import { syncPath } from '../../db/data-folder.js';
import { databaseFailure } from '../../db/errors.js';
import { SetupError } from '../../db/setup-error.js';
import type { Migration } from '../../schema/migrate.js';

/*
 * A backup is gzipped lines: the signature, the header, then for each table its name and an array
 * of texts per row, and the end mark. All but the first are JSON.
 */

const format = 1;
const signature = /^pawl-backup (\d+)\n/;
const endMark = '{"end":true}';
const chunkSize = 256 * 1024;

export interface Table {
  /** Quoted, with its schema. */
  name: string;
  columns: string[];
}

export interface Header {
  madeAt: string;
  /** In the order in which they ran. They build the tables, also of modules that are switched off. */
  migrations: Migration[];
  /** The statements that put Pawl's policies and triggers on the tables. */
  guards: string[];
  tables: Table[];
  sequences: { name: string; next: string }[];
}

const foreign = (path: string) => new SetupError(`${path} is not a file that "pawl backup" made.`);
const damaged = (path: string) =>
  new SetupError(`${path} is cut off or damaged. Nothing was changed.`);

/** Gzip's checksum is tested at the end of the file, so only a reader that gets there may trust it. */
async function* linesOf(path: string): AsyncGenerator<string, undefined> {
  const text = createGunzip({ chunkSize }).setEncoding('utf8');
  // Either stream's error also ends the loop below.
  pipeline(createReadStream(path), text).catch(() => {});
  let rest: string | undefined;
  try {
    for await (const chunk of text as AsyncIterable<string>) {
      const version = rest === undefined ? Number(signature.exec(chunk)?.[1]) : format;
      if (!version) throw foreign(path);
      if (version > format) throw new SetupError(`A newer version of Pawl made ${path}. Upgrade.`);
      const lines = chunk.split('\n');
      if (rest === undefined) lines.shift();
      else lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      yield* lines;
    }
  } catch (error) {
    if (error instanceof SetupError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith('Z_')) throw new SetupError(`${path} cannot be read: ${message}`);
    throw rest === undefined && code === 'Z_DATA_ERROR' ? foreign(path) : damaged(path);
  }
}

/** The lines between the header and the end mark. */
export async function* readBody(path: string): AsyncGenerator<string> {
  let first = true;
  for await (const line of linesOf(path)) {
    if (!first && line !== endMark) yield line;
    first = false;
  }
}

/** Reads the whole file, so that a damaged one is refused before any of it is used. */
export async function readHeader(path: string): Promise<Header> {
  let [first, last]: (string | undefined)[] = [];
  for await (last of linesOf(path)) first ??= last;
  if (!first || last !== endMark) throw damaged(path);
  return JSON.parse(first);
}

/** A slip of the hand must not cost a file of another sort. */
async function checkReplaceable(path: string): Promise<void> {
  if (!existsSync(path)) return;
  const stats = statSync(path);
  if (stats.isFile() && stats.size === 0) return;
  const lines = linesOf(path);
  await lines.next().catch(() => {
    throw new SetupError(`${path} exists and is not a backup. Name another file.`);
  });
  await lines.return(undefined);
}

/** The file appears whole and on disk, or not at all, and only its owner may read it. */
export async function writeFile(path: string, header: Header, body: AsyncIterable<string>) {
  await checkReplaceable(path);
  const draft = `${path}.${randomBytes(4).toString('hex')}.partial`;
  async function* text() {
    yield `pawl-backup ${format}\n${JSON.stringify(header)}\n`;
    yield* body;
    yield `${endMark}\n`;
  }
  try {
    await pipeline(
      // Reads ahead, so that the database works while the last rows are compressed.
      Readable.from(text(), { highWaterMark: 2 }),
      createGzip({ level: constants.Z_BEST_SPEED, chunkSize }),
      createWriteStream(draft, { flags: 'wx', mode: 0o600 }),
    );
    syncPath(draft);
    renameSync(draft, path);
    syncPath(dirname(path));
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    if (!(error instanceof Error && 'syscall' in error) || databaseFailure(error)) throw error;
    throw new SetupError(`${path} cannot be written: ${error.message}`);
  }
}
