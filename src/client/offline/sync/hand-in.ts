import type { Bytes } from '../../storage/storage.js';
import { handInRange, withoutParcelNotes } from '../vault/parcel.js';
import { logRange } from '../vault/session.js';
import type { Vault } from '../vault/vault.js';
import type { Http } from './http.js';

const base64 = (bytes: Bytes) =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

/**
 * Offers each parcel in the storage to the server, which takes those of disabled users. A parcel is
 * deleted once the server has all of it. After any failure it stays, and is offered again later.
 */
export async function handInParcels(vault: Vault, http: Http): Promise<void> {
  const read = async (deviceId?: string) =>
    (await vault.storage.read([handInRange(deviceId)])).flat() as [string, Bytes][];

  async function handIn(deviceId: string, parts: [string, Bytes][]) {
    for (const [, part] of parts) {
      const body = JSON.stringify({ deviceId, sealed: base64(part) });
      const { accepted } = await http.json<{ accepted: boolean }>(
        { method: 'POST', path: '/sync/parcels', body },
        (answer) => typeof answer.accepted === 'boolean',
      );
      if (!accepted) return;
    }
    // Its user may have been enabled meanwhile, and have signed in. Each sealing gives other bytes.
    await vault.replace(async () =>
      `${(await read(deviceId))[0]}` === `${parts[0]}`
        ? [logRange(deviceId), ...withoutParcelNotes(deviceId)]
        : undefined,
    );
  }

  const parcels = Map.groupBy(await read().catch(() => []), ([key]) => key.split('/')[1] as string);
  for (const parcel of parcels) await handIn(...parcel).catch(() => {});
}
