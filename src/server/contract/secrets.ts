// A trail, an export or a refused body has no schema, so there a `writeOnly` field is known by its name.

import { type Schema, schemasIn } from '../../protocol/checks/schema.js';
import { shapeOf } from '../../protocol/checks/shape.js';
import type { Endpoint } from './endpoints.js';
import { type Operation, rowSchemaOf } from './operations.js';

const fieldsIn = (roots: readonly (Schema | undefined)[]) =>
  schemasIn(roots).flatMap((schema) => Object.entries(schema.properties ?? {}));

export function writeOnlyNames(...roots: (Schema | undefined)[]): string[] {
  const marked = fieldsIn(roots).filter(([, field]) => shapeOf(field).is('writeOnly'));
  return [...new Set(marked.map(([name]) => name))];
}

/** The names of the fields to withhold. */
export interface Secrets {
  /** From a record of a kind. A name that the kind's list serves is no secret there. */
  ofKind(name: string): readonly string[];
  /** From a body that was sent to an operation, which may be unknown. */
  ofBody(operation: Operation | undefined): readonly string[];
}

export function secretsOf(endpoints: readonly Endpoint[]): Secrets {
  const all = writeOnlyNames(
    ...endpoints.flatMap(({ body, successes }) => [body, ...successes].map((one) => one?.json)),
  );

  function besides(open: (Schema | undefined)[]): string[] {
    const [named, secret] = [fieldsIn(open).map(([name]) => name), writeOnlyNames(...open)];
    return all.filter((name) => secret.includes(name) || !named.includes(name));
  }

  const listsOf = (kind: string) =>
    endpoints.filter(
      ({ handler }) => handler.type === 'list' && handler.spec.of.model.name === kind,
    );
  const byBody = new Map<Operation | undefined, string[]>();
  const byKind = new Map<string, string[]>();
  return {
    ofKind: (name) =>
      byKind.getOrInsertComputed(name, () => besides(listsOf(name).map(rowSchemaOf))),
    ofBody: (operation) =>
      byBody.getOrInsertComputed(operation, () => besides([operation?.body?.json])),
  };
}
