import type { Change, Value } from '../../storage/storage.js';
import type { LostCount } from '../outbox/events.js';
import type { Session } from './session.js';

// If the server loses a device, nobody can open its parcel any more. So the number of its writes is
// stored beside it, unencrypted, and the user can be told how many are gone.

export const parcelCountKey = (deviceId: string) => `writes/${deviceId}`;

export const parcelCount = ({ deviceId, outbox }: Session): Change => ({
  store: 'meta',
  key: parcelCountKey(deviceId),
  value: String(outbox.writesAtStake),
});

/** The count is missing if format 1 stored the parcel, or if the storage was full or damaged. */
export function readParcelCount(meta: ReadonlyMap<string, Value>, deviceId: string): LostCount {
  const count = Number(meta.get(parcelCountKey(deviceId)));
  return Number.isNaN(count) ? 'unknown' : count;
}
