import { parcelLabel } from '../../../protocol/index.js';
import { type Change, only, prefixed, type Value } from '../../storage/storage.js';
import type { LostCount } from '../outbox/events.js';
import { seal } from './seal.js';
import type { Session } from './session.js';

// If the server loses a device, nobody can open its parcel any more. So the number of its writes is
// stored beside it, unencrypted, and the user can be told how many are gone.
const countKey = (deviceId: string) => `writes/${deviceId}`;

// If its user is disabled, nobody can sign in to open it. So its unsent writes are also stored in
// sealed parts that the server can read, under `hand-in/DEVICE/NUMBER`.
export const handInRange = (deviceId = '') => prefixed('outbox', `hand-in/${deviceId}`);

/** In base64, a part of this size fits in a request of 1 MiB. */
const maxPartBytes = 750_000;
const maxPartMutations = 1000;

/** The first part is empty, so that asking whether the server wants the parcel costs little. */
function partsOf({ outbox }: Session): object[][] {
  const parts: object[][] = [[]];
  let room = 0;
  for (const { mutation } of outbox.pending.values()) {
    const { id, operationId } = mutation;
    const bytes = new TextEncoder().encode(JSON.stringify(mutation)).length + 1;
    const fits = bytes <= maxPartBytes;
    if (bytes > room || parts.at(-1)?.length === maxPartMutations) {
      parts.push([]);
      room = maxPartBytes;
    }
    parts.at(-1)?.push(fits ? mutation : { id, operationId, tooLarge: true });
    room -= bytes;
  }
  return parts.length > 1 ? parts : [];
}

/** What is stored beside a session's log when that becomes a parcel. */
export async function parcelNotes(session: Session): Promise<Change[]> {
  const { deviceId, outbox, key } = session;
  const parts = partsOf(session).map(async (part, index) => ({
    store: 'outbox' as const,
    key: `${handInRange(deviceId).from}/${String(index).padStart(6, '0')}`,
    value: await seal(key, parcelLabel, part),
  }));
  return [
    { store: 'meta', key: countKey(deviceId), value: String(outbox.writesAtStake) },
    ...(await Promise.all(parts)),
  ];
}

export const withoutParcelNotes = (deviceId: string): Change[] => [
  only('meta', countKey(deviceId)),
  handInRange(deviceId),
];

/** The count is missing if format 1 stored the parcel, or if the storage was full or damaged. */
export function readParcelCount(meta: ReadonlyMap<string, Value>, deviceId: string): LostCount {
  const count = Number(meta.get(countKey(deviceId)));
  return Number.isNaN(count) ? 'unknown' : count;
}
