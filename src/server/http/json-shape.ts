import { randomInt } from 'node:crypto';
import { maxJsonDepth, type Problem, problem } from '../../protocol/index.js';

const leastPartsAllowed = 2 ** 21;
const mostLayouts = 2 ** 17;

/** About what V8 takes for an object, an array or a field. */
const bytesPerPart = 64;

const [quote, backslash, colon] = [0x22, 0x5c, 0x3a];

const tooLarge = (limit: string) => problem('body_too_large', `The body may ${limit}.`);

/**
 * Counts the different runs of field names that objects begin with: `{"a":1,"b":2}` has `a` and `a, b`.
 * V8 builds a class for each, which takes a hundred times as long as parsing a name that it knows.
 */
class Layouts {
  private readonly seen = new Set<number>();
  private readonly open = new Int32Array(maxJsonDepth + 1);
  private readonly seed = randomInt(2 ** 30);

  beginObject(depth: number): void {
    this.open[depth] = this.seed;
  }

  /** Gives the count so far. */
  addField(depth: number, bytes: Uint8Array, start: number, end: number): number {
    let hash = this.open[depth] ?? 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] as number), 0x01000193);
    this.open[depth] = hash;
    return this.seen.add(hash >> 1).size;
  }
}

/**
 * Measures a JSON text without parsing it: `[[[[…` and `[{},{},…` take twenty times their size and
 * more once they are parsed. Gives about how much memory it will take, or the limit that it passes.
 */
export function measureJson(bytes: Uint8Array, limitBytes: number): number | Problem {
  const mostParts = Math.max(leastPartsAllowed, Math.floor(limitBytes / 8));
  // A shorter text has no room for too many.
  const layouts = bytes.length > 5 * mostLayouts ? new Layouts() : undefined;
  let [depth, parts, stringStart] = [0, 0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    if (byte === quote) {
      stringStart = at;
      for (at++; at < bytes.length && bytes[at] !== quote; at++) if (bytes[at] === backslash) at++;
    } else if (byte === colon) {
      if (layouts && layouts.addField(depth, bytes, stringStart, at) > mostLayouts)
        return tooLarge(`use at most ${mostLayouts} different field names and orders of them`);
      stringStart = at;
      parts++;
    }
    // With this bit set, [ is { and ] is }.
    else if ((byte | 0x20) === 0x7d) depth--;
    else if ((byte | 0x20) === 0x7b) {
      if (++depth > maxJsonDepth) return tooLarge(`nest at most ${maxJsonDepth} deep`);
      layouts?.beginObject(depth);
      parts++;
    }
    if (parts > mostParts) return tooLarge(`hold at most ${mostParts} objects, arrays and fields`);
  }
  return bytes.length + parts * bytesPerPart;
}
