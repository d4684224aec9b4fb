// Prepares, on the device, the values that the author of a merge has seen.

import { isObject, sameJson } from '../merge-patch.js';
import type { DeviceView, WriteInput } from '../sync.js';

type Fields = Record<string, unknown>;

/** An app may pass the whole row. Only the fields that the merge changes are queued. */
export function trimSeen({ body }: WriteInput, field: string): void {
  if (!isObject(body) || !isObject(body[field])) return;
  const changed = Object.entries(body[field]).filter(([key]) => Object.hasOwn(body, key));
  body[field] = Object.fromEntries(changed);
}

/** What `seen` becomes by an earlier write that saw `base` and sent `patch`. */
function advanced(seen: unknown, base: unknown, patch: unknown): unknown {
  if (patch === undefined) return seen;
  if (!isObject(patch)) return sameJson(seen ?? null, base ?? null) ? patch : seen;
  const [own, other] = [seen, base].map((value) => (isObject(value) ? value : {})) as [
    Fields,
    Fields,
  ];
  const members = Object.keys(patch).map((key) => [
    key,
    advanced(own[key], other[key], patch[key]),
  ]);
  return { ...own, ...Object.fromEntries(members) };
}

/**
 * A form that stays open may save twice from the same row. The second save then counts as having
 * seen the first, because a device does not conflict with itself.
 */
export function followOwnWrites(
  operationId: string,
  { params, body }: WriteInput,
  field: string,
  { row, earlier }: DeviceView,
): void {
  const { [field]: seen, ...patch } = body as Record<string, Fields>;
  if (!row || !seen) return;
  const stale = Object.keys(patch).filter((key) => !sameJson(seen[key] ?? null, row[key] ?? null));
  if (stale.length === 0) return;
  for (const { mutation, refusedAs } of earlier()) {
    if (refusedAs || mutation.resent?.refusedAs || mutation.operationId !== operationId) continue;
    const own = mutation.body as Record<string, Fields | undefined>;
    if (!sameJson(mutation.params, params) || !own[field]) continue;
    for (const key of stale) seen[key] = advanced(seen[key], own[field][key], own[key]);
  }
}
