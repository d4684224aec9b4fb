import type { Problem } from '../../../protocol/index.js';
import { type Change, only, prefixed, type Storage, StorageError } from '../../storage/storage.js';
import { formatEntry, type Loaded, load } from './load.js';
import { parcelNotes } from './parcel.js';
import { logRange, type Plan, type Session } from './session.js';
import type { Clock } from './time.js';

export type LockReason =
  | 'signed_out'
  | 'offline_limit'
  | 'revoked'
  | 'user_disabled'
  | 'storage_lost'
  | StorageError['code'];

interface LockRequest {
  session: Session;
  reason: LockReason;
  /** Also delete the unsent writes, instead of keeping them for the next sign-in. */
  discard: boolean;
}

/**
 * The `meta` entry that says why the vault is locked. A sign-in sets it to `storage_lost`, which is
 * the right reason if the key later vanishes without a wipe.
 */
export const reasonKey = 'reason';

/**
 * All access to the storage goes through here. A change is planned on the state in memory, and
 * committed only if the storage is still at that revision. If another tab was first, the vault
 * catches up and plans again.
 */
export class Vault {
  /** Why the vault is locked. Undefined until the storage has been read. */
  reason: LockReason | undefined;
  /** The last failure of the storage, until a commit succeeds. */
  failure: StorageError | undefined;
  private loaded: Loaded = { head: undefined, meta: new Map() };
  private lastLockRequest: LockRequest | undefined;
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    readonly storage: Storage,
    private readonly clock: Clock,
    private readonly onChange: (committed: boolean) => void,
  ) {}

  /** The session in memory, even if it is about to be wiped. */
  get loadedSession(): Session | undefined {
    return this.loaded.session;
  }

  /** The session, if the app may see it. It is hidden from the moment that a wipe is due. */
  get session(): Session | undefined {
    return this.pendingLock ? undefined : this.loadedSession;
  }

  private get lockRequest(): LockRequest | undefined {
    const { lastLockRequest, loadedSession } = this;
    return loadedSession && lastLockRequest?.session.generation === loadedSession.generation
      ? lastLockRequest
      : undefined;
  }

  /** Why the loaded session must be wiped, if it must. */
  get pendingLock(): LockReason | undefined {
    const { loadedSession, lockRequest } = this;
    return (
      lockRequest?.reason ??
      (loadedSession && loadedSession.msUntilLock <= 0 ? 'offline_limit' : undefined)
    );
  }

  private serially<T>(work: () => Promise<T>): Promise<T> {
    const result = this.last.then(work);
    this.last = result.catch((error) => {
      if (!(error instanceof StorageError)) return;
      this.failure = error;
      if (error.code === 'newer_format') this.forget(error.code);
      this.reason ??= error.code;
      this.onChange(false);
    });
    return result;
  }

  private forget(reason: LockReason | undefined): void {
    this.loaded = { ...this.loaded, session: undefined };
    this.reason = reason;
  }

  /** Reads what other tabs have committed, and makes any wipe that is due. */
  private async reload(): Promise<void> {
    for (;;) {
      const before = this.loaded;
      this.loaded = await load(this.storage, this.clock, before.session);
      const { head, meta, session } = this.loaded;
      const stored = meta.get(reasonKey) as LockReason | undefined;
      if (before.session) this.reason = stored ?? 'storage_lost';
      else if (stored || !this.reason || this.reason === this.failure?.code)
        this.reason = stored ?? 'signed_out';
      const due = head && !session ? 'storage_lost' : this.pendingLock;
      if (!due) return this.onChange(false);
      if (await this.wipe(due)) return this.onChange(true);
    }
  }

  /**
   * Deletes the key and the cache. The encrypted log stays in place, unreadable until its user
   * signs in again, so a wipe needs no free space.
   */
  private async wipe(reason: LockReason): Promise<boolean> {
    const { head, session } = this.loaded;
    // A disabled user's log is kept only until its unsent writes are handed in.
    const discards =
      this.lockRequest?.discard || (reason === 'user_disabled' && !session?.outbox.pending.size);
    const removals = [
      prefixed('secrets'),
      prefixed('cache'),
      only('meta', reasonKey),
      ...(discards && session ? [logRange(session.deviceId)] : []),
    ];
    const notes: Change[] = [{ store: 'meta', key: reasonKey, value: reason }];
    if (session && !discards) notes.push(...(await parcelNotes(session)));
    const done = await this.storage
      .commit(head, [...removals, ...notes])
      .catch(() => this.storage.commit(head, removals));
    if (!done) return false;
    this.loaded = { ...this.loaded, head: undefined };
    this.lastLockRequest = undefined;
    this.forget(reason);
    return true;
  }

  catchUp(): Promise<void> {
    return this.serially(() => this.reload());
  }

  /** Hides a session at once, then wipes it. If the storage fails, each catch-up tries again. */
  lock(lockRequest: LockRequest): Promise<void> {
    if (
      this.loadedSession?.generation === lockRequest.session.generation &&
      !this.lockRequest?.discard
    )
      this.lastLockRequest = lockRequest;
    this.onChange(false);
    return this.catchUp();
  }

  /** Locks for a problem that ends the device. A revoke destroys the unsent writes. */
  end(session: Session, { handIn }: Problem): Promise<void> {
    return this.lock({ session, reason: handIn ? 'user_disabled' : 'revoked', discard: !handIn });
  }

  /** Returns false if locked, or if `plan` returns nothing. `plan` may run more than once. */
  commit(plan: (session: Session) => Plan | undefined): Promise<boolean> {
    return this.serially(async () => {
      for (;;) {
        const { session, head, meta } = this.loaded;
        const planned = session && plan(session);
        if (!planned) return false;
        const next = await session.prepare(planned);
        // From here on, a tab with an older client must leave the storage alone.
        const isOlder = meta.get(formatEntry.key) !== formatEntry.value;
        if (
          await this.storage.commit(head, isOlder ? [...next.changes, formatEntry] : next.changes)
        ) {
          const newMeta = isOlder ? new Map(meta).set(formatEntry.key, formatEntry.value) : meta;
          this.loaded = { session, head: next.head, meta: newMeta };
          this.failure = undefined;
          next.adopt();
          this.onChange(true);
          return true;
        }
        await this.reload();
      }
    });
  }

  /** Commits only while `session` is the one that is open. */
  commitIn(session: Session, plan: () => Plan | undefined): Promise<boolean> {
    return this.commit((current) => (current === session ? plan() : undefined));
  }

  /** Replaces the stored session, if any. Returns false if `changesFor` returns nothing. */
  replace(changesFor: (loaded: Loaded) => Promise<Change[] | undefined>): Promise<boolean> {
    return this.serially(async () => {
      for (;;) {
        await this.reload();
        const changes = await changesFor(this.loaded);
        if (!changes) return false;
        if (!(await this.storage.commit(this.loaded.head, changes))) continue;
        this.failure = undefined;
        await this.reload();
        this.onChange(true);
        return true;
      }
    });
  }

  /** Frees space. Running tabs keep their rows in memory, and the next start fetches them again. */
  evictCache(): Promise<boolean> {
    return this.serially(() => this.storage.commit(this.loaded.head, [prefixed('cache')]));
  }

  async readMeta(key: string): Promise<string | undefined> {
    await this.catchUp();
    return this.loaded.meta.get(key) as string | undefined;
  }

  close(): Promise<void> {
    return this.serially(async () => {
      this.forget(undefined);
      this.onChange(false);
      await this.storage.close();
    });
  }
}
