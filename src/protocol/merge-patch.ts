export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const sameJson = (a: unknown, b: unknown): boolean =>
  typeof a === 'object' && typeof b === 'object' && a && b
    ? Array.isArray(a) === Array.isArray(b) &&
      Object.keys({ ...a, ...b }).every((key) => sameJson(a[key as never], b[key as never]))
    : a === b;

/** RFC 7396 inside a field: `null` removes a member. */
function mergeValue(target: unknown, patch: unknown): unknown {
  if (!isObject(patch)) return patch;
  const merged = new Map(isObject(target) ? Object.entries(target) : []);
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else merged.set(key, mergeValue(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

/** Applies a JSON merge patch to a record. A cleared field stays, as `null`, because it is a column. */
export function mergePatch<T extends object>(record: T, patch: { [K in keyof T]?: unknown }): T {
  const merged = { ...record };
  for (const key of Object.keys(patch) as (keyof T)[]) {
    if (patch[key] !== undefined) merged[key] = mergeValue(record[key], patch[key]) as T[keyof T];
  }
  return merged;
}
