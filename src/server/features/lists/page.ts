import { Serialized } from '../../model/operation-io.js';
import { readInChunks } from './chunks.js';
import { cursorAfter, defaultPageSize, type PageQuery, pageKey } from './paging.js';

/** Rows in the order of a whole number. */
export interface Ordered {
  newestFirst: boolean | undefined;
  /** Gives up to `most` rows that follow the key `after`, each with its JSON in the first column. */
  fetch(after: number, most: number): Promise<unknown[][]>;
  keyOf(json: unknown): number;
  serialize(rows: readonly unknown[]): string;
}

/** The answer of a list: `{ items, nextCursor }`. */
export async function readPage(query: PageQuery, source: Ordered): Promise<Serialized> {
  async function fetch(after: number, size: number) {
    const found = await source.fetch(after, size + 1);
    const rows = found.slice(0, size).map(([json]) => json);
    return { rows, next: found.length > size ? source.keyOf(rows.at(-1)) : undefined };
  }
  const { json, next } = await readInChunks(
    { fetch, serialize: source.serialize },
    pageKey(query) ?? (source.newestFirst ? Number.MAX_SAFE_INTEGER : 0),
    query.limit ?? defaultPageSize,
  );
  const nextCursor = next === undefined ? null : cursorAfter(next);
  return new Serialized(`{"items":${json},"nextCursor":${JSON.stringify(nextCursor)}}`);
}
