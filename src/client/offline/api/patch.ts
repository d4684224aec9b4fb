import { isObject, sameJson } from '../../../protocol/index.js';

function difference(
  before: Record<string, unknown>,
  after: Record<string, unknown>,
  keys: string[],
) {
  const changed = keys.filter((key) => !sameJson(before[key] ?? null, after[key] ?? null));
  return Object.fromEntries(
    changed.map((key): [string, unknown] => {
      const [was, is] = [before[key], after[key] ?? null];
      const nested = isObject(was) && isObject(is);
      return [key, nested ? difference(was, is, Object.keys({ ...was, ...is })) : is];
    }),
  );
}

/**
 * The smallest merge patch that turns `before` into `after`, so that a form overwrites only what its
 * user changed. A field that `after` lacks is left alone; one that is null or undefined is cleared.
 */
export const patchOf = <After extends object>(before: object, after: After) =>
  difference(before as never, after as never, Object.keys(after)) as Partial<After>;
