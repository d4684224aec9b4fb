import type { components } from '../../../protocol/generated/kernel.js';
import { type Problem, type PushResponse, Refusal } from '../../../protocol/index.js';
import { type Change, prefixed, vaultKey } from '../../storage/storage.js';
import { corsHint, NetworkError } from '../../transport.js';
import type { OutboxEvent } from '../outbox/events.js';
import { unavailable } from '../problems.js';
import { credentialKey, formatEntry, type Loaded } from '../vault/load.js';
import { parcelNotes, readParcelCount, withoutParcelNotes } from '../vault/parcel.js';
import { digest, importKey, seal, unsealAll } from '../vault/seal.js';
import { type Frame, type Identity, logRange, parseRevision, Session } from '../vault/session.js';
import { reasonKey } from '../vault/vault.js';
import type { SyncContext } from './context.js';
import { anchorOf, problemCode } from './http.js';

type Schemas = components['schemas'];
type Device = Schemas['EnrolledDevice'];

export type SignIn = (
  | { email: string; password: string }
  /** A token of the user's own, which is used once and not stored. */
  | { getToken(): string | Promise<string> }
) & {
  /** Used when a new device is enrolled: at this user's first sign-in here, and after a revoke. */
  device?: { name?: string; scope?: Record<string, string> };
};

export type SignInResult =
  | {
      data: Identity;
      /** The user's earlier device was revoked, so any work that it had not sent is gone. */
      revoked: boolean;
      error?: never;
    }
  | { data?: never; revoked?: never; error: Problem };

/** Resumes the user's device, or enrols a new one. */
async function enrol(
  { http, vault }: SyncContext,
  token: string,
  knownId: string | undefined,
  options: SignIn,
) {
  const post = (path: string, body?: object) =>
    http.json<Device>(
      { method: 'POST', path, token, body: body && JSON.stringify(body) },
      (device) => device.token && device.vaultKey,
    );
  const create = (id?: string, scope?: Identity['scope']) =>
    post('/devices', { id, name: 'Offline client', scope: scope ?? undefined, ...options.device });
  if (!knownId) return create();
  return post(`/devices/${knownId}/resume`).catch((error) => {
    // A failover or a restore has lost its enrolment. Under the same id, its work stays its own.
    const open = vault.loadedSession?.credential.identity;
    if (problemCode(error) === 'not_found')
      return create(knownId, open?.deviceId === knownId ? open.scope : undefined);
    if (problemCode(error) === 'device_revoked') return create();
    throw error;
  });
}

/**
 * Carries the device's outbox into a new session: from the open session, or else from the encrypted
 * log that a wipe has left. Returns whether that log has another key, which the server has lost.
 */
async function restoreOutbox({ vault }: SyncContext, session: Session, open: Session | undefined) {
  const [log = []] = await vault.storage.read([logRange(session.deviceId)]);
  const frames = await unsealAll<Frame>(session.key, log);
  const readable = frames.filter((frame) => !!frame);
  if (open) session.advance(open.revision, [snapshotFrame(open)], []);
  else session.advance(parseRevision(log.at(-1)?.[0] ?? '0'), readable, []);
  return log.length > 0 && readable.length === 0;
}

const snapshotFrame = ({ time, outbox }: Session): Frame => ({
  at: time.mark(),
  events: [outbox.snapshot()],
});

interface Enrolment {
  identity: Identity;
  device: Device;
  contact: PushResponse;
}

/** The changes to the storage that open a new session. */
async function sessionChanges(
  context: SyncContext,
  { identity, device, contact }: Enrolment,
  loaded: Loaded,
) {
  const raw = Uint8Array.from(atob(device.vaultKey), (char) => char.charCodeAt(0));
  const { storage } = context.vault;
  const [key, credential] = [await importKey(storage, raw), { identity, token: device.token }];
  const session = new Session(crypto.randomUUID(), key, credential, context.clock);
  const open = loaded.session?.deviceId === device.id ? loaded.session : undefined;
  const hasNewKey = await restoreOutbox(context, session, open);
  const { outbox } = session;
  const lastSeq = contact.lastAcknowledgedSeq;
  // If the server has some writes of this device, the parcel's count includes those.
  if (hasNewKey && !open)
    outbox.lost = lastSeq === 0 ? readParcelCount(loaded.meta, device.id) : 'unknown';
  const events: OutboxEvent[] = [
    outbox.snapshot(),
    lastSeq < outbox.lastSeq
      ? { type: 'rewound', lastSeq, fromSeq: lastSeq + 1 }
      : { type: 'settled', results: [], lastSeq },
    { type: 'synced', anchor: anchorOf(contact) },
    { type: 'link', link: { state: 'online' } },
  ];
  return [
    ...(open && !hasNewKey ? [] : [prefixed('cache')]),
    // Another user's session becomes a parcel.
    ...(loaded.session && !open ? await parcelNotes(loaded.session) : []),
    ...withoutParcelNotes(device.id),
    ...(await session.prepare({ events })).changes,
    { store: 'secrets', key: vaultKey, value: (storage.holdsCryptoKeys && key.cryptoKey) || raw },
    { store: 'secrets', key: credentialKey, value: await seal(key, credentialKey, credential) },
    formatEntry,
    { store: 'meta', key: reasonKey, value: 'storage_lost' },
  ] satisfies Change[];
}

async function signInWith(
  context: SyncContext,
  token: string,
  options: SignIn,
): Promise<SignInResult> {
  const { http, vault } = context;
  const me = await http.json<Schemas['Me']>({ path: '/me', token }, (me) => me.user && me.tenant);
  const userKey = await digest(vault.storage, `${me.tenant.id} ${me.user.id}`);
  const knownId = await vault.readMeta(userKey);
  const device = await enrol(context, token, knownId, options);
  const contact = await http.push(device.token);
  const identity = {
    user: me.user,
    tenant: me.tenant,
    deviceId: device.id,
    scope: device.scope,
    permissions: me.permissions,
  };
  const previous = vault.loadedSession;
  const revoked = !!knownId && knownId !== device.id;
  const done = await vault.replace(async (loaded) =>
    // Another tab has enrolled this user meanwhile, and may have queued work under that device.
    loaded.meta.get(userKey) !== knownId
      ? undefined
      : [
          ...(await sessionChanges(context, { identity, device, contact }, loaded)),
          ...(revoked ? [logRange(knownId), ...withoutParcelNotes(knownId)] : []),
          { store: 'meta', key: userKey, value: device.id },
        ],
  );
  if (!done) return signInWith(context, token, options);
  if (previous && previous.deviceId !== device.id) await http.endToken(previous.credential.token);
  return { data: identity, revoked };
}

export async function signIn(context: SyncContext, options: SignIn): Promise<SignInResult> {
  const { http } = context;
  try {
    if ('getToken' in options) return await signInWith(context, await options.getToken(), options);
    const body = JSON.stringify({ email: options.email, password: options.password });
    const { token } = await http.json<Schemas['Session']>(
      { method: 'POST', path: '/sessions', body },
      (session) => session.token,
    );
    return await signInWith(context, token, options).finally(() => http.endToken(token));
  } catch (error) {
    if (error instanceof Refusal) return { error: error.problem };
    if (error instanceof NetworkError) return { error: unavailable('Signing in', corsHint) };
    throw error;
  }
}
