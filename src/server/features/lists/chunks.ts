import { yieldToEventLoop } from '../../db/time-budget.js';

/** A page ends early at about this size, whatever its limit. */
export const mostPageChars = 4_000_000;
const chunkChars = 150_000;
const firstChunkRows = 64;

/** Rows that are read from one `Place` on to the next. */
export interface Source<Place, Row> {
  /** Gives up to `size` rows, and the place after them if more follow. */
  fetch(place: Place, size: number): Promise<{ rows: Row[]; next: Place | undefined }>;
  /** Gives a JSON array. */
  serialize(rows: readonly Row[]): string;
}

/**
 * Builds a page from chunks, so that large records neither hold the event loop nor fill the memory.
 * Once the size of the rows is known, the database reads each chunk while the last is serialised.
 */
export async function readInChunks<Place, Row>(
  source: Source<Place, Row>,
  start: Place,
  limit: number,
  mostChars = mostPageChars,
): Promise<{ json: string; next: Place | undefined }> {
  const parts: string[] = [];
  let [left, size, chars] = [limit, firstChunkRows, 0];
  const fetch = (place: Place | undefined) => {
    if (place === undefined || left <= 0) return undefined;
    const chunk = source.fetch(place, Math.min(size, left));
    // Its failure is thrown where it is awaited, unless the page has failed by then.
    chunk.catch(() => {});
    left -= size;
    return chunk;
  };

  let next: Place | undefined = start;
  for (let coming = fetch(start); coming;) {
    const chunk = await coming;
    next = chunk.next;
    const ahead = chars > 0 && chars < mostChars - chunkChars ? fetch(next) : undefined;
    if (ahead) await yieldToEventLoop();
    const json = source.serialize(chunk.rows);
    if (json !== '[]') parts.push(json.slice(1, -1));
    chars += json.length;
    size = Math.ceil(chunk.rows.length * Math.min(32, chunkChars / json.length));
    coming = ahead ?? (chars < mostChars ? fetch(next) : undefined);
  }
  return { json: `[${parts.join(',')}]`, next };
}
