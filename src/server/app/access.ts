import type { RoleTable } from '../../protocol/index.js';
import type { Contract } from '../contract/document.js';
import type { Endpoint } from '../contract/endpoints.js';
import { declaredPermissions, unknownPermission } from '../contract/roles.js';
import { SetupError } from '../db/setup-error.js';
import { can } from '../model/actor.js';
import type { KindModel } from '../model/kind-model.js';
import { hasPermissionsFor, type MayBrowse } from '../model/permissions.js';
import { permissionsAskedIn } from '../model/rights.js';

/** Refuses a kind that names a permission which the contract lacks. */
export function checkPermissionsOf(kinds: readonly KindModel[], contract: Contract): void {
  const known = declaredPermissions(contract);
  for (const { name, visible } of kinds) {
    const unknown = permissionsAskedIn(visible).find((asked) => !known.has(asked));
    if (unknown === undefined) continue;
    throw new SetupError(unknownPermission(`The kind "${name}"`, unknown, known.keys()));
  }
}

export function checkRole({ roles }: RoleTable, role: string): void {
  if (Object.hasOwn(roles, role)) return;
  throw new SetupError(`There is no role "${role}". There are: ${Object.keys(roles).join(', ')}.`);
}

/** A misspelt key would narrow no device, while it seems to. */
export function checkDeviceScopes({ deviceScopes }: RoleTable, kinds: readonly KindModel[]): void {
  const known = kinds.flatMap((kind) => kind.scope.map(({ key }) => key));
  const unknown = Object.keys(deviceScopes).find((key) => !known.includes(key));
  if (!unknown) return;
  throw new SetupError(`x-device-scopes names "${unknown}", which no kind has as a scope column.`);
}

/**
 * Says whose trails, replicas and events a caller may ask for. These are the kernel's operations, so
 * no `security` of the team's guards them. A kind's `permission` does, or else that of its lists.
 */
export function browsingRule(endpoints: readonly Endpoint[]): MayBrowse {
  const lists = Map.groupBy(endpoints, ({ handler }) =>
    handler.type === 'list' ? handler.spec.of.model : undefined,
  );
  return (actor, kind) => {
    if (kind.permission) return can(actor, kind.permission);
    const own = lists.get(kind);
    // A public list is served outside any tenant, so it gives no right to a tenant's records.
    const guarded = own?.filter((list) => !list.public);
    return guarded?.length
      ? guarded.some((list) => hasPermissionsFor(list, actor))
      : can(actor, 'pawl:general');
  };
}
