import type { Permission } from '../../protocol/index.js';
import { quoteText } from '../db/database.js';
import { type Actor, isAdmin } from './actor.js';

/*
 * SQL gets an actor's role and permissions as one text, its rights: `supervisor|inspect|approve|`.
 * An admin's has a `*` among them.
 */

export const rightsOf = (actor: Actor) =>
  `${actor.role}|${isAdmin(actor) ? '*|' : ''}${actor.permissions.join('|')}|`;

/** The columns of the relation `viewer`, from SQL for a user's id and for their rights. */
export const viewerColumns = (userId: string, rights: string) =>
  `${userId} as user_id, split_part(${rights}, '|', 1) as role, ${rights} as rights`;

const holds = (name: string) => `(strpos(viewer.rights, ${quoteText(`|${name}|`)}) > 0)`;

export const viewerIsAdmin = holds('*');

export const viewerCan: (permission: Permission) => string = holds;

/** The permissions that SQL asks for by `viewerCan`. */
export const permissionsAskedIn = (text: string) =>
  Array.from(
    text.matchAll(/strpos\(viewer\.rights, '\|(?!\*\|)(.*?)\|'\)/g),
    ([, name = '']) => name,
  );
