import { type SQL, sql } from 'drizzle-orm';
import { NIL } from 'uuid';
import type { RoleTable } from '../../../protocol/index.js';
import type { Endpoint } from '../../contract/endpoints.js';
import { SetupError } from '../../db/setup-error.js';
import { fieldsReadIn, numberedAfter, withoutLiterals } from '../../db/sql-text.js';
import type { FieldMap } from '../../db/table-map.js';
import { type Actor, systemActor, withPermissions } from '../../model/actor.js';
import type { AnyInput, AnyList } from '../../model/handlers.js';
import { isRestricted, type KindModel } from '../../model/kind-model.js';
import { clockIn } from '../../schema/check-rules.js';

/** How a list's `where` narrows its replica. */
export interface Narrowing {
  /** The columns that it reads, whose old values are logged. */
  fields: FieldMap[];
  conditionFor(actor: Actor): SQL;
}

const advice = 'Say it in the kind\'s "visibleTo" instead, which holds for every way in.';

/** Calls `where` as for a request without parameters. `needsInput` if it cannot do without them. */
function callWhere({ where }: AnyList, actor: Actor) {
  let [readsActor, needsInput] = [false, false];
  const noting = <T extends object>(target: T, note: () => void) =>
    new Proxy(target, {
      get(_, key) {
        note();
        return Reflect.get(target, key);
      },
    });
  const input: AnyInput = {
    actor: noting(actor, () => (readsActor = true)),
    params: noting({}, () => (needsInput = true)),
    query: {},
    body: undefined,
  };
  try {
    const condition = where?.(input);
    const rendered = condition && numberedAfter([], condition);
    needsInput ||= !!rendered?.values.includes(undefined);
    return { condition: needsInput ? undefined : condition, rendered, readsActor, needsInput };
  } catch {
    return { readsActor, needsInput: true };
  }
}

/** Each role by each credential, and also with no permission left. */
const sampleActors = (roles: RoleTable) =>
  Object.keys(roles.roles).flatMap((role) =>
    [
      { via: 'session' },
      { via: 'api_key' },
      { via: 'api_key', narrowedTo: [] },
      { via: 'device', deviceId: NIL },
    ].map((credential) =>
      withPermissions(roles, { ...systemActor(NIL), role, ...credential } as Actor),
    ),
  );

function faultOf({ condition, rendered, readsActor, needsInput }: ReturnType<typeof callWhere>) {
  if (needsInput && readsActor) return 'it needs both the actor and a parameter';
  if (!condition || !rendered) return undefined;
  if (/\bselect\b/i.test(withoutLiterals(rendered.text))) return 'it has a subquery';
  const isRecent = (value: unknown) =>
    /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.(?!000)/.test(String(value));
  if (clockIn(rendered.text) || rendered.values.some(isRecent))
    return 'it depends on the time; "x-replica" has a window for that';
  return undefined;
}

function checkWithin({ id }: Endpoint, kind: KindModel, { within }: AnyList) {
  const params = new Proxy({}, { get: () => NIL });
  const parent = within?.({ actor: systemActor(NIL), params, query: {}, body: undefined })?.kind;
  if (!parent || !isRestricted(parent) || isRestricted(kind)) return;
  throw new SetupError(
    `${id} lists ${kind.name} within ${parent.name} that the caller may see, but its replica would hold them all. ` +
      `Give ${kind.name} a rule: visibleTo: (viewer) => viewer.sees(${parent.name}, …).`,
  );
}

/** Tries the list's `where` on a caller of each sort, to learn what it reads. */
export function narrowingOf(
  operation: Endpoint,
  kind: KindModel,
  roles: RoleTable,
): Narrowing | undefined {
  if (operation.handler.type !== 'list') return undefined;
  const list = operation.handler.spec;
  checkWithin(operation, kind, list);
  const refuse = (fault: string) =>
    new SetupError(`The replica cannot follow the "where" of ${operation.id}: ${fault}. ${advice}`);
  const fieldsIn = (call: ReturnType<typeof callWhere>) => {
    const fault = faultOf(call);
    if (fault) throw refuse(fault);
    return call.condition && call.rendered ? fieldsReadIn(call.rendered.text, kind.table) : [];
  };
  const samples = sampleActors(roles).map((actor) => callWhere(list, actor));
  const fields = [...new Set(samples.flatMap(fieldsIn))];
  if (!samples.some(({ condition, readsActor }) => condition || readsActor)) return undefined;
  return {
    fields,
    conditionFor(actor) {
      const call = callWhere(list, actor);
      const unlogged = fieldsIn(call).find((field) => !fields.includes(field));
      if (unlogged) throw refuse(`it reads ${unlogged.key} only for some users of a role`);
      return call.condition ?? sql`true`;
    },
  };
}
