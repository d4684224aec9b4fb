// Finds the fields that a merge changes, and that someone else has changed since its author saw them.

import { mostErrors } from '../../protocol/checks/errors.js';
import { pointerToken } from '../../protocol/checks/fields.js';
import { isObject, type Problem, problem, sameJson } from '../../protocol/index.js';
import type { Output } from '../contract/outputs.js';
import type { Fields } from '../db/table-map.js';
import type { KindModel, StoredRecord } from '../model/kind-model.js';
import type { Edit } from './edits.js';
import type { Seen } from './mutation.js';

/** One field, or one member of an object in a field. A missing value is null. */
interface Values {
  path: string[];
  seen: unknown;
  yours: unknown;
  theirs: unknown;
}

const memberOf = (value: unknown, key: string) =>
  isObject(value) && Object.hasOwn(value, key) ? value[key] : null;

const valueAt = (value: unknown, path: string[]) => path.reduce(memberOf, value);

const withValue = (outer: unknown, [key, ...rest]: string[], value: unknown): unknown =>
  key === undefined
    ? value
    : { ...(isObject(outer) && outer), [key]: withValue(memberOf(outer, key), rest, value) };

const membersOf = ({ path, seen, yours, theirs }: Values, keys: string[]) =>
  keys.map((key) => ({
    path: [...path, key],
    seen: memberOf(seen, key),
    yours: memberOf(yours, key),
    theirs: memberOf(theirs, key),
  }));

/** An object is compared member by member, as a merge patch changes it. */
function leavesOf(values: Values): Values[] {
  const given = [values.seen, values.yours, values.theirs].filter((value) => value !== null);
  if (!given.every(isObject)) return [values];
  return membersOf(values, [...new Set(given.flatMap(Object.keys))]).flatMap(leavesOf);
}

const withoutZeros = (decimal: unknown) => String(decimal).replace(/\.0*$|(\.\d*[1-9])0+$/, '$1');

/** PostgreSQL pads a number to its column's scale, so 1.5 comes back as 1.50. */
function isSame(kind: KindModel, { path, theirs }: Values, other: unknown): boolean {
  if (sameJson(theirs, other)) return true;
  const isNumeric = kind.fields.some(({ key, type }) => key === path[0] && type === 'numeric');
  const isText = typeof other === 'string' && other.length < 1100;
  return isNumeric && isText && withoutZeros(theirs) === withoutZeros(other);
}

function problemOf(found: Values[]): Problem {
  const conflicts = found.slice(0, mostErrors).map(({ path, yours, theirs }) => ({
    pointer: `/${path.map(pointerToken).join('/')}`,
    yours,
    theirs,
  }));
  const errors = conflicts.map(({ pointer }) => ({
    pointer,
    detail: 'was changed by someone else',
  }));
  const named = errors.slice(0, 3).map(({ pointer }) => pointer);
  const detail = `Someone else has changed ${named.join(', ')}${errors.length > 3 ? ' and more' : ''} since you read the record. Nothing was changed.`;
  return problem('field_conflict', detail, { errors, conflicts });
}

/** Runs the handler again, with another body, on the target as the edit leaves it. */
export type Reapply = (body: unknown) => StoredRecord;

/** Records are compared as the operation serves them, so a refusal reveals no more than its answer would. */
export function conflictProblem(
  { mutation, ref: { kind }, before, after }: Edit,
  { values, field, endpoint }: Seen,
  reapply: Reapply,
): Problem | undefined {
  if (!before || !after) return undefined;
  const { serialize } = endpoint.outputs[0] as Output;
  const served = (record: StoredRecord): unknown => JSON.parse(serialize(kind.present(record)));
  const body = mutation.input.body as Fields;
  const whole = { path: [], seen: values, yours: served(after), theirs: served(before) };
  const suspects = membersOf(whole, Object.keys(body))
    .flatMap(leavesOf)
    .filter((one) => !isSame(kind, one, one.yours) && !isSame(kind, one, one.seen));
  if (suspects.length === 0) return undefined;
  if (suspects.length > mostErrors) return problemOf(suspects);

  // The author may have seen their own write as they made it: " Ann" where the handler stored "Ann".
  // Then writing the seen value back gives what is stored now.
  let undone: unknown;
  try {
    const patch = suspects.reduce<unknown>((all, one) => withValue(all, one.path, one.seen), body);
    const undo = structuredClone({ ...(patch as Fields), [field]: {} });
    if (endpoint.checkBody(undo)) return problemOf(suspects);
    delete undo[field];
    undone = served(reapply(undo));
  } catch {
    // The handler would not have stored these values, so they are no earlier write's.
    return problemOf(suspects);
  }
  const conflicts = suspects.filter((one) => !isSame(kind, one, valueAt(undone, one.path)));
  return conflicts.length > 0 ? problemOf(conflicts) : undefined;
}
