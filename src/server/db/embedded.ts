import { existsSync, fsyncSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Duplex } from 'node:stream';
import { PGlite } from '@electric-sql/pglite';
import postgres from 'postgres';
import { lockFolder, syncPath, syncTree } from './data-folder.js';
import { type Database, quoteName } from './database.js';
import { driverOptions, poolOn, sessionSettings } from './driver.js';
import { type FailureWatch, watchForFailure } from './embedded-failure.js';

const upkeepEveryMs = 60_000;

interface NodeFs {
  realPath(node: unknown): string;
  /** Turns an error of Node's into the errno that PostgreSQL expects. */
  tryFSOperation(run: () => void): void;
  stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
}

/** PGlite starts with `-F` and its file system has no `fsync`: as shipped it never syncs. */
async function startDurably(path: string, watch: FailureWatch): Promise<PGlite> {
  const settings = Object.entries({ ...sessionSettings, wal_sync_method: 'fsync' });
  const startParams = [
    ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
    ...settings.flatMap(([name, value]) => ['-c', `${name}=${value}`]),
  ];
  // An extension's setup is the one hook that runs before crash recovery, which must sync too.
  const addFsync = ({ NODEFS }: { NODEFS: NodeFs }) => {
    NODEFS.stream_ops.fsync = ({ nfd, node }) => {
      NODEFS.tryFSOperation(() =>
        nfd === undefined ? syncPath(NODEFS.realPath(node)) : fsyncSync(nfd),
      );
      return 0;
    };
  };
  const { onAbort, onStderr } = watch;
  const durable = {
    name: 'durable',
    setup: async (_: unknown, options: { preRun?: unknown[] }) => ({
      emscriptenOpts: { ...options, onAbort, preRun: [...(options.preRun ?? []), addFsync] },
    }),
  };
  const pglite = await PGlite.create(path, { startParams, onStderr, extensions: { durable } });
  watch.guardMainLoop(pglite);
  return pglite;
}

/** Builds the cluster aside, so that a first start that is cut short leaves no half of one. */
async function createCluster(folder: string, path: string): Promise<void> {
  const draft = `${path}.new`;
  rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  syncTree(draft);
  renameSync(draft, path);
  syncPath(folder);
}

/** PGlite speaks the wire protocol, so the one driver serves both engines. */
function socketTo(pglite: PGlite, watch: FailureWatch): Duplex {
  return new Duplex({
    read() {},
    write(message: Buffer, _encoding, done) {
      const answer: Buffer[] = [];
      const onRawData = (bytes: Uint8Array) => answer.push(Buffer.from(bytes));
      pglite.execProtocolRawStream(message, { syncToFs: false, onRawData }).then(() => {
        // Through the event loop, as from a real socket: a busy worker must not starve requests.
        setImmediate(() => this.push(Buffer.concat(answer)));
        done();
      }, watch.exit);
    },
    final(done) {
      this.destroy();
      done();
    },
  });
}

export async function openEmbedded(dataDir: string): Promise<Database> {
  const folder = resolve(dataDir);
  const unlock = lockFolder(folder);
  const path = join(folder, 'db');
  const watch = watchForFailure(folder);
  let pglite: PGlite;
  try {
    if (!existsSync(path)) await createCluster(folder, path);
    pglite = await startDurably(path, watch);
  } catch (error) {
    unlock();
    throw watch.startError(error);
  }

  const listeners = new Map<string, (text: string) => void>();
  const sql = postgres({
    ...driverOptions,
    socket: () => socketTo(pglite, watch),
    host: 'embedded',
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    max: 1,
    max_lifetime: null,
    idle_timeout: 0,
    onnotify: (channel, text) => listeners.get(channel)?.(text),
  });

  // A single-user PostgreSQL has no autovacuum and no checkpointer.
  const upkeep = async () => {
    const due = await sql<{ name: string }[]>`
      select relid::regclass::text as name from pg_stat_all_tables
      where schemaname <> 'pg_toast' and n_mod_since_analyze > 500 + n_live_tup / 5`;
    for (const { name } of due) await sql.unsafe(`vacuum analyze ${name}`);
    await sql`checkpoint`;
  };
  const timer = setInterval(() => upkeep().catch(process.emitWarning), upkeepEveryMs).unref();

  const pool = poolOn(sql);
  return {
    engine: 'embedded',
    ...pool,
    direct: pool,
    async listen(channel, onMessage) {
      listeners.set(channel, onMessage);
      await sql.unsafe(`listen ${quoteName(channel)}`);
    },
    async close() {
      clearInterval(timer);
      await sql.end({ timeout: 5 });
      await pglite.close();
      unlock();
    },
  };
}
