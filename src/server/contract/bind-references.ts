import { getTableConfig } from 'drizzle-orm/pg-core';
import type { KindModel } from '../model/kind-model.js';
import type { Module } from '../model/module.js';
import {
  declaredReferences,
  nameOf,
  type Place,
  placeOf,
  type Reference,
  References,
} from '../model/references.js';
import type { Operation } from './operations.js';

/** Where a kind may store a body's field: under its whole path, or in a column with its name. */
function placesFor(kind: KindModel, bodyPath: readonly string[]) {
  const path = bodyPath.filter((key) => key !== '*');
  const key = path.at(-1) ?? 'id';
  const named = key === 'id' ? [] : [[key], ...kind.children.map(({ name }) => [name, key])];
  const whole = path.length > 1 ? [path] : [];
  return [...whole, ...named].flatMap((candidate) => placeOf(kind, candidate) ?? []);
}

/** A foreign key on the column has said it already. An erased user's row stays, so their id never dangles. */
function defaultFor(
  from: KindModel,
  { child, field }: Place,
  to: KindModel,
): Reference['onDelete'] {
  if (to.name === 'users') return 'keep';
  const { foreignKeys } = getTableConfig((child ?? from).table.source);
  const action = foreignKeys.find(
    (key) => key.reference().columns[0]?.name === field.name,
  )?.onDelete;
  if (action === 'cascade') return 'cascade';
  return action === 'set null' ? 'clear' : 'refuse';
}

/**
 * Finds every stored reference: those that kinds declare, and the columns that have the name of an
 * `x-ref` field of their module. It warns of an `x-ref` that seems to be stored nowhere.
 */
export function bindReferences(
  operations: readonly Operation[],
  modules: readonly Module[],
  {
    kindNamed,
    warn,
  }: {
    kindNamed(name: string, asker: string): KindModel;
    warn(message: string): void;
  },
): References {
  const kinds = modules.flatMap((module) => module.kinds.map((kind) => kind.model));
  const declared = kinds.flatMap((kind) => declaredReferences(kind, kindNamed));
  const isDeclared = new Set(declared.map(nameOf));
  const implied = new Map<string, Reference>();
  for (const { id, references } of operations) {
    const own = modules.find(({ handlers }) => id in handlers)?.kinds ?? [];
    for (const [path, name] of references) {
      const to = kindNamed(name, id);
      const found = own.flatMap(({ model: from }) =>
        placesFor(from, path).map(
          (place): Reference => ({
            ...place,
            from,
            to,
            onDelete: defaultFor(from, place, to),
            implied: true,
          }),
        ),
      );
      for (const reference of found)
        if (!isDeclared.has(nameOf(reference)))
          implied.set(`${nameOf(reference)} ${name}`, reference);
      if (found.length > 0 || name === 'users' || declared.some((reference) => reference.to === to))
        continue;
      warn(
        `${id} has an x-ref to ${name} at /${path.join('/')}, and no column of its module has that name. ` +
          `If you store it, name the column in its kind's "references", or a delete among ${name} will leave it dangling.`,
      );
    }
  }
  return new References([...declared, ...implied.values()]);
}
