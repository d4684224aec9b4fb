import type { Session } from '../vault/session.js';
import type { SyncContext } from './context.js';

/**
 * Signs out whoever is signed in on this storage, even if another tab has only just signed them in.
 */
export async function signOut({ vault, http }: SyncContext, discard: boolean): Promise<void> {
  const shown = vault.loadedSession;
  if (!shown) await vault.catchUp();
  let session: Session | undefined;
  while (vault.loadedSession) {
    session = vault.loadedSession;
    // Discard only the work of the device that the caller saw, never that of a later sign-in.
    const discards = discard && session.deviceId === shown?.deviceId;
    await vault.lock({ session, reason: 'signed_out', discard: discards });
  }
  if (session) await http.endToken(session.credential.token);
}
