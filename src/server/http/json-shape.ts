import { type Problem, problem } from '../../protocol/index.js';

const mostDepth = 64;
const leastPartsAllowed = 2 ** 21;

/** About what V8 takes for an object, an array or a field. */
const bytesPerPart = 64;

const [quote, backslash, colon] = [0x22, 0x5c, 0x3a];

/**
 * Measures a JSON text without parsing it: `[[[[…` and `[{},{},…` take twenty times their size and
 * more once they are parsed. Gives about how much memory it will take, or the limit that it passes.
 */
export function measureJson(bytes: Uint8Array, limitBytes: number): number | Problem {
  const mostParts = Math.max(leastPartsAllowed, Math.floor(limitBytes / 8));
  let [depth, parts] = [0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    if (byte === quote) {
      for (at++; at < bytes.length && bytes[at] !== quote; at++) if (bytes[at] === backslash) at++;
    } else if (byte === colon) parts++;
    // With this bit set, [ is { and ] is }.
    else if ((byte | 0x20) === 0x7d) depth--;
    else if ((byte | 0x20) === 0x7b) {
      parts++;
      if (++depth > mostDepth)
        return problem('body_too_large', `The body may nest at most ${mostDepth} deep.`);
    }
  }
  if (parts <= mostParts) return bytes.length + parts * bytesPerPart;
  return problem(
    'body_too_large',
    `The body may hold at most ${mostParts} objects, arrays and fields.`,
  );
}
