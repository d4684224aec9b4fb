import { refusal } from '../../protocol/index.js';
import { type Actor, isAdmin } from './actor.js';

export const requirements = ['admin', 'user', 'sign-in', 'device'] as const;

/** `user` is any credential but a device's; `admin` implies it. */
export type Requirement = (typeof requirements)[number];

/** What decides who may call an operation. */
interface Operation {
  method: string;
  requires: readonly Requirement[];
}

const rules: Record<Requirement, [(actor: Actor) => boolean, string]> = {
  admin: [
    (actor) => isAdmin(actor) && actor.via !== 'device',
    "This needs an admin, and not a device's token.",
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
    "This needs a device's token. Get one from POST /devices.",
  ],
};

function objection({ requires, method }: Operation, actor: Actor): string | undefined {
  if (actor.readOnly && method !== 'get') return 'This API key is read-only.';
  const unmet = requires.find((name) => !rules[name][0](actor));
  return unmet && rules[unmet][1];
}

export const mayCall = (operation: Operation, actor: Actor) => !objection(operation, actor);

/** Checks what the contract asks of the caller. It looks at no record, so it tells nothing about one. */
export function authorize(operation: Operation, actor: Actor): void {
  const detail = objection(operation, actor);
  if (detail) throw refusal('forbidden', detail);
}
