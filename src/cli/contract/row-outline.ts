import type { Outline } from '../../protocol/index.js';
import { type Schema, shapeOf } from '../../server/app/cli-entry.js';

type Shape = ReturnType<typeof shapeOf>;

const isEmpty = (outline: object) => Object.values(outline).every((part) => part === undefined);
const unlessEmpty = <T extends object>(part: T) => (isEmpty(part) ? undefined : part);

function valuesOf(shape: Shape): unknown[] | undefined {
  const only = shape.get('const');
  const values = only === undefined ? (shape.get('enum') as unknown[] | undefined) : [only];
  return values?.every((value) => Object(value) !== value) ? values : undefined;
}

/** `outer` has the schemas of the values around this one. Where a schema refers to itself, the outline ends. */
function outlineOf(shape: Shape, outer: readonly Shape[]): Outline {
  const types = shape.types && [
    ...new Set(shape.types.map((type) => type.replace('integer', 'number'))),
  ];
  const isRepeat = outer.some(
    ({ parts }) =>
      parts.length === shape.parts.length &&
      parts.every((part, index) => part === shape.parts[index]),
  );
  if (isRepeat) return { types };
  const inner = (one: Shape | undefined) => (one ? outlineOf(one, [...outer, shape]) : {});
  const isServed = (key: string) => !shape.member(key)?.is('writeOnly');
  const fields = [...shape.keys].filter(isServed).map((key) => [key, inner(shape.member(key))]);
  // Beside named fields, a newer server's extra ones would be held to the schema of the rest.
  const rest = types?.includes('array') ? shape.item() : shape.keys.size === 0 && shape.rest;
  return {
    types,
    values: valuesOf(shape),
    required: unlessEmpty(shape.required.filter(isServed)),
    fields: unlessEmpty(Object.fromEntries(fields)),
    rest: rest && !shape.isIrregular ? unlessEmpty(inner(rest)) : undefined,
    options: unlessEmpty(shape.options.map((option) => inner(shapeOf(option)))),
  };
}

/** What the offline client checks a row against, if another version of the API served it. */
export const rowOutlineOf = (row: Schema) => outlineOf(shapeOf(row), []);
