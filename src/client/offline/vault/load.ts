import {
  headKey,
  newerFormat,
  prefixed,
  type Storage,
  type Value,
  vaultKey,
} from '../../storage/storage.js';
import { webKey } from '../../storage/web-cipher.js';
import type { CacheEntries } from '../replicas/cache.js';
import { importKey, unseal, unsealAll } from './seal.js';
import { type Credential, type Frame, parseRevision, Session } from './session.js';
import type { Clock } from './time.js';

/** The version of the stored format. A client leaves a newer one untouched. */
export const format = 2;

export const formatEntry = { store: 'meta', key: 'format', value: String(format) } as const;

export const credentialKey = 'credential';

export interface Loaded {
  /** The generation and revision of the last commit. Undefined while the vault is locked. */
  head: string | undefined;
  meta: ReadonlyMap<string, Value>;
  /** If there is a head but no session, a part of the storage has been lost. */
  session?: Session;
}

async function openSession(
  storage: Storage,
  generation: string,
  secrets: Map<string, Value>,
  clock: Clock,
) {
  const stored = secrets.get(vaultKey);
  if (!stored || typeof stored === 'string') return undefined;
  const key = ArrayBuffer.isView(stored)
    ? await importKey(storage, stored).catch(() => undefined)
    : webKey(stored);
  const credential =
    key && (await unseal<Credential>(key, credentialKey, secrets.get(credentialKey)));
  return key && credential && new Session(generation, key, credential, clock);
}

/** Brings a session up to date with the storage, or opens the one that is there now. */
export async function load(storage: Storage, clock: Clock, known?: Session): Promise<Loaded> {
  const [secretEntries, metaEntries, log = [], cached = []] = await storage.read([
    prefixed('secrets'),
    prefixed('meta'),
    ...(known?.newerRanges() ?? []),
  ]);
  const [secrets, meta] = [new Map(secretEntries), new Map(metaEntries)];
  if (Number(meta.get('format')) > format) throw newerFormat();
  const head = secrets.get(headKey) as string | undefined;
  if (!head || !secrets.has(vaultKey)) return { head, meta };

  const [generation = '', revision] = [head.split('/')[0], parseRevision(head)];
  if (known?.generation !== generation || revision < known.revision) {
    const session = await openSession(storage, generation, secrets, clock);
    return session ? load(storage, clock, session) : { head, meta };
  }
  if (revision === known.revision) return { head, meta, session: known };

  const [frames, values] = await Promise.all([
    unsealAll<Frame>(known.key, log),
    unsealAll<CacheEntries[number][1]>(known.key, cached),
  ]);
  // Each commit adds one frame, and only a snapshot removes any.
  const fromSnapshot = frames[0]?.events[0]?.type === 'snapshot';
  const first = fromSnapshot ? parseRevision(log[0]?.[0] ?? '') : known.revision + 1;
  if (frames.length !== revision - first + 1 || frames.includes(undefined)) return { head, meta };
  known.advance(
    revision,
    frames as Frame[],
    cached.map(([key], index) => [key, values[index]]),
  );
  return { head, meta, session: known };
}
