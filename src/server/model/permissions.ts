import {
  missingPermission,
  type Permission,
  type Problem,
  problem,
  Refusal,
} from '../../protocol/index.js';
import { type Actor, can, isAdmin } from './actor.js';
import type { KindModel } from './kind-model.js';

export const requirements = ['admin', 'user', 'sign-in', 'device'] as const;

/** `user` is any credential but a device's; `admin` implies it. */
export type Requirement = (typeof requirements)[number];

/** What decides who may call an operation. */
interface Operation {
  method: string;
  builtIn: boolean;
  requires: readonly Requirement[];
  /** All of any one of these. */
  permissions: readonly (readonly Permission[])[];
}

/** Whether the actor may ask for the kind's trails, replica and events. */
export type MayBrowse = (actor: Actor, kind: KindModel) => boolean;

const rules: Record<Requirement, [(actor: Actor) => boolean, string]> = {
  admin: [
    (actor) => isAdmin(actor) && actor.via !== 'device',
    "This needs an admin, and not a device's token or a narrowed API key.",
  ],
  user: [
    (actor) => actor.via !== 'device',
    "A device's token cannot do this. Sign in as its user.",
  ],
  'sign-in': [
    (actor) => actor.via === 'session',
    "This needs the user's own sign-in, not an API key or a device's token.",
  ],
  device: [
    (actor) => actor.via === 'device',
    "This needs a device's token. Enrol a device to get one.",
  ],
};

export const hasPermissionsFor = ({ permissions }: Operation, actor: Actor) =>
  permissions.some((all) => all.every((name) => can(actor, name)));

function objection(operation: Operation, actor: Actor): string | undefined {
  const { requires, method, builtIn, permissions } = operation;
  if (actor.readOnly && method !== 'get') return 'This API key is read-only.';
  const unmet = requires.find((name) => !rules[name][0](actor));
  if (unmet) return rules[unmet][1];
  if (actor.narrowedTo && builtIn && requires.length > 0)
    return "A narrowed API key cannot manage its user's keys or devices.";
  if (hasPermissionsFor(operation, actor)) return undefined;
  return `This needs the permission ${permissions.map((all) => all.join(' and ')).join(', or ')}.`;
}

export const mayCall = (operation: Operation, actor: Actor) => !objection(operation, actor);

/** Checks what the contract asks of the caller. It looks at no record, so it tells nothing about one. */
export function callProblem(operation: Operation, actor: Actor): Problem | undefined {
  const detail = objection(operation, actor);
  return detail ? problem('forbidden', detail) : undefined;
}

export function authorize(operation: Operation, actor: Actor): void {
  const found = callProblem(operation, actor);
  if (found) throw new Refusal(found);
}

/** For a permission that only some uses of an operation need. `action` begins the message: "Setting points". */
export function requirePermission(actor: Actor, permission: Permission, action = 'This'): void {
  if (can(actor, permission)) return;
  throw missingPermission(permission, action);
}
