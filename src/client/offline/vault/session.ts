import type { components } from '../../../protocol/generated/kernel.js';
import type { Key } from '../../storage/cipher.js';
import { type Change, headKey, only, prefixed, type Range } from '../../storage/storage.js';
import type { OutboxEvent } from '../outbox/events.js';
import { Outbox } from '../outbox/outbox.js';
import { Cache, type CacheEntries, type Delta } from '../replicas/cache.js';
import { seal } from './seal.js';
import { type Clock, ServerTime, type TimeMark } from './time.js';

type Me = components['schemas']['Me'];

export interface Identity extends Pick<Me, 'user' | 'tenant' | 'scope'> {
  deviceId: string;
  /** The user's, at the sign-in. Release 0.1.0 stored none. */
  permissions?: readonly string[];
}

export interface Credential {
  identity: Identity;
  token: string;
}

/** One entry of the `outbox` store: what one commit did. */
export interface Frame {
  at: TimeMark;
  events: OutboxEvent[];
}

/** What one commit is to store. */
export interface Plan {
  events: OutboxEvent[];
  /** Refreshed replicas. They are stored with their cursors, in the events' transaction. */
  deltas?: ReadonlyMap<string, Delta>;
}

export interface Observer {
  onEvent(event: OutboxEvent): void;
  /** A row of a replica was stored or removed. */
  onRow(name: string, id: string): void;
}

/** Padded, so that keys sort in the order of their revisions. */
const formatRevision = (revision: number) => revision.toString(36).padStart(9, '0');

export const parseRevision = (text: string) => Number.parseInt(text.slice(-9), 36);

export const logRange = (deviceId: string) => prefixed('outbox', `${deviceId}/`);

/** The decrypted state of one sign-in, as of one revision of the storage. */
export class Session {
  readonly outbox = new Outbox();
  readonly cache = new Cache();
  readonly time: ServerTime;
  revision = 0;
  /** The estimate of the server's time in the last commit. */
  savedTimeMs = 0;
  observer: Observer | undefined;

  constructor(
    /** Random for each sign-in, so that work begun under an earlier one cannot be committed. */
    readonly generation: string,
    readonly key: Key,
    readonly credential: Credential,
    clock: Clock,
  ) {
    this.time = new ServerTime(clock);
  }

  get deviceId(): string {
    return this.credential.identity.deviceId;
  }

  get userId(): string {
    return this.credential.identity.user.id;
  }

  /** If it is not known, the server decides. */
  readonly can = (permission: string) =>
    this.credential.identity.permissions?.includes(permission) ?? true;

  get msUntilLock(): number {
    const { anchor } = this.outbox;
    return anchor ? anchor.serverMs + anchor.limitMs - this.time.nowMs() : 0;
  }

  frameKey(revision: number): string {
    return `${this.deviceId}/${formatRevision(revision)}`;
  }

  /** The key ranges of the frames and cache entries that were committed after this revision. */
  newerRanges(): Range[] {
    const next = this.revision + 1;
    return [
      { ...logRange(this.deviceId), from: this.frameKey(next) },
      { ...prefixed('cache'), from: formatRevision(next) },
    ];
  }

  /** Brings the state in memory up to a stored revision. */
  advance(revision: number, frames: readonly Frame[], cached: CacheEntries): void {
    const before = this.outbox.anchor?.clock;
    this.revision = revision;
    this.cache.apply(cached, (name, id) => this.observer?.onRow(name, id));
    for (const { events } of frames) {
      this.outbox.apply(events);
      for (const event of events) this.observer?.onEvent(event);
    }
    const last = frames.at(-1);
    if (!last) return;
    this.savedTimeMs = last.at[1];
    this.time.adopt(last.at, this.outbox.anchor?.clock !== before);
  }

  /** Encrypts a plan as the next revision. Call `adopt` once `changes` are stored. */
  async prepare({ events, deltas }: Plan) {
    const revision = this.revision + 1;
    const head = `${this.generation}/${formatRevision(revision)}`;
    const synced = events.find((event) => event.type === 'synced');
    const frame: Frame = { at: this.time.mark(synced?.anchor.serverMs), events };
    const { entries = [], removed = [] } = deltas
      ? this.cache.plan(deltas, formatRevision(revision))
      : {};
    const sealed = async (store: 'outbox' | 'cache', key: string, value: unknown) => ({
      store,
      key,
      value: await seal(this.key, key, value),
    });
    const changes: Change[] = [
      ...(events[0]?.type === 'snapshot' ? [logRange(this.deviceId)] : []),
      ...removed.map((key) => only('cache', key)),
      ...(await Promise.all([
        sealed('outbox', this.frameKey(revision), frame),
        ...entries.map(([key, value]) => sealed('cache', key, value)),
      ])),
      { store: 'secrets', key: headKey, value: head },
    ];
    return { head, changes, adopt: () => this.advance(revision, [frame], entries) };
  }
}
