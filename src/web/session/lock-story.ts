import type { LockReason } from 'pawl/offline';
import { counted } from '../ui/format.js';

interface Story {
  title: string;
  what: string;
  /** What became of the unsent work. */
  work?: string;
}

/** `unsent` is the last count of pending writes, if this tab saw the device unlocked. */
export function storyOf(reason: LockReason | undefined, unsent: number | undefined): Story {
  const some = unsent ? counted(unsent, 'unsent change') : 'Any unsent work';
  const [is, was] = unsent && unsent > 1 ? ['are', 'were'] : ['is', 'was'];
  const unlessNone = (text: string) => (unsent === 0 ? 'No change was waiting to be sent.' : text);
  const setAside = unlessNone(
    `${some} ${is} sealed and set aside, to be sent when the same user signs in here again.`,
  );
  const untouched = 'Any unsent work is untouched.';
  switch (reason) {
    case 'revoked':
      return {
        title: 'This device was revoked',
        what: 'Its access was withdrawn, so it has wiped all its data. Signing in enrols it as a new device.',
        work: unlessNone(`${some} ${was} destroyed. What the server had received is safe.`),
      };
    case 'user_disabled':
      return {
        title: 'This user was disabled',
        what: 'This device has wiped its data and its key. Someone else can sign in.',
        work: 'Any unsent work is handed in, for an admin to review.',
      };
    case 'offline_limit':
      return {
        title: 'Locked after too long offline',
        what: 'This device went without a sync for longer than it may, so it has wiped its data and its key.',
        work: setAside,
      };
    case 'storage_lost':
      return {
        title: 'The stored data was lost',
        what: 'The browser has deleted or damaged what this app had stored.',
        work: 'Unsent work that is still whole is sent when the same user signs in. The rest is lost.',
      };
    case 'storage_full':
    case 'storage_unavailable':
      return {
        title: 'The storage cannot be opened',
        what: 'Free some space, or allow this site to store data. The app keeps trying.',
        work: untouched,
      };
    case 'newer_format':
      return {
        title: 'This app is out of date',
        what: 'A newer version has used the storage. Reload the page.',
        work: untouched,
      };
    default:
      return unsent === undefined
        ? {
            title: 'Sign in',
            what: 'The first start of the server printed the owner’s email and password. Work that you left unsent here is sent once you are in.',
          }
        : {
            title: 'Signed out',
            what: 'This device has wiped its data and its key.',
            work: setAside,
          };
  }
}
