import { useState, useSyncExternalStore } from 'react';
import type { OfflineClient } from '../offline/index.js';
import { emptyRead, isSameList } from '../snapshots.js';

type Fields = Record<string, unknown>;

/** These change with each refresh, or with a write to another row. Most components never show them. */
const onDemand = ['asOf', 'pending'];

/**
 * Returns the function that turns each read into what one component gets. That is the same object
 * until a field changes, where a field of `onDemand` counts only once the component has read it.
 */
function resultKeeper() {
  const ignored = new Set(onDemand);
  let kept: { read: Fields; values: Fields; result: Fields } | undefined;

  function resultOf(values: Fields): Fields {
    const result = { ...values };
    for (const field of onDemand) {
      const get = () => {
        ignored.delete(field);
        return values[field];
      };
      Object.defineProperty(result, field, { get });
    }
    return result;
  }

  return (read: Fields): Fields => {
    if (kept?.read === read) return kept.result;
    const next = { ...read };
    const earlier = kept?.values ?? {};
    // A query with an inline function is new in each render, but often has the same rows.
    const [rows, earlierRows] = [next.rows, earlier.rows];
    if (Array.isArray(rows) && Array.isArray(earlierRows) && isSameList(rows, earlierRows))
      next.rows = earlierRows;
    const isSame = (field: string) => ignored.has(field) || earlier[field] === next[field];
    kept =
      kept && Object.keys({ ...earlier, ...next }).every(isSame)
        ? { ...kept, read, values: Object.assign(earlier, next) }
        : { read, values: next, result: resultOf(next) };
    return kept.result;
  };
}

/** Renders again when the part of a read that the component uses has changed. A server renders an empty one. */
export function useResult<Read extends object>(
  client: Pick<OfflineClient, 'subscribe'>,
  read: () => Read,
): Read {
  const [keep] = useState(resultKeeper);
  return useSyncExternalStore<object>(
    client.subscribe,
    () => keep(read() as Fields),
    () => emptyRead,
  ) as Read;
}
