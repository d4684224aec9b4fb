import { hash } from 'node:crypto';
import { type Operation, rowSchemaOf } from './operations.js';

/**
 * A copy without descriptions, so that better prose does not make every device fill again. Where a
 * schema refers to itself, it has the depth of the target.
 */
function comparable(part: unknown, outer: readonly unknown[]): unknown {
  if (typeof part !== 'object' || part === null) return part;
  if (outer.includes(part)) return outer.indexOf(part);
  const inner = (value: unknown) => comparable(value, [...outer, part]);
  if (Array.isArray(part)) return part.map(inner);
  return Object.fromEntries(
    Object.entries(part)
      .filter(([key, value]) => key !== 'description' || typeof value !== 'string')
      .map(([key, value]) => [key, inner(value)]),
  );
}

/** A hash of a replica's row schema and version. An app and a server that agree on it agree on the rows. */
export function rowShapeOf(list: Operation): string {
  const schema = JSON.stringify(comparable(rowSchemaOf(list), []));
  return hash('sha256', schema + (list.replica?.version ?? ''), 'base64url').slice(0, 8);
}
