// Finds each parameter's text among the fields that were sent, and decodes it.

import { shapeOf } from '../../protocol/checks/shape.js';
import { jsonDecoder, textDecoder } from '../../protocol/checks/text-values.js';
import { isObject } from '../../protocol/index.js';
import type { Parameter } from './document.js';
import { isSpread, schemaOf } from './parameters.js';

export type Fields = Record<string, unknown>;

export function separatorOf({ in: place, style = 'form', explode = style === 'form' }: Parameter) {
  if (place === 'header') return /[ \t]?,[ \t]*/;
  if (place === 'path') return /,/;
  if (explode) return undefined;
  return style === 'spaceDelimited' ? / / : style === 'pipeDelimited' ? /\|/ : /,/;
}

function decoderOf(parameter: Parameter): (value: unknown) => unknown {
  const shape = shapeOf(schemaOf(parameter));
  return parameter.content ? jsonDecoder(shape) : textDecoder(shape, separatorOf(parameter));
}

/** Gives false if the place is taken by a value of another kind. */
function put(fields: Fields, [key = '', ...rest]: string[], value: unknown): boolean {
  if (rest.length === 0 && key in fields) return false;
  fields[key] ??= rest.length === 0 ? value : Object.create(null);
  return rest.length === 0 || (isObject(fields[key]) && put(fields[key], rest, value));
}

/** Gives a function that decodes fields by their parameters. It keeps the fields that none declares. */
export function createDecoder(parameters: readonly Parameter[]): (sent: Fields) => Fields {
  const decoders = new Map(parameters.map((one) => [one.name, decoderOf(one)]));
  const spread = new Map(
    parameters
      .filter(isSpread)
      .flatMap(({ name, schema }) => [...shapeOf(schema).widened().keys].map((key) => [key, name])),
  );
  const objects = parameters
    .filter((one) => shapeOf(schemaOf(one)).types?.includes('object'))
    .map(({ name }) => name);

  /** `filter[size][min]` is a path into the object `filter`. */
  function pathOf(key: string): string[] {
    if (decoders.has(key)) return [key];
    const owner = spread.get(key);
    if (owner) return [owner, key];
    const [, name = '', keys] = /^([^[]+)\[([^[\]]+(?:\]\[[^[\]]+){0,7})\]$/.exec(key) ?? [];
    return keys && objects.includes(name) ? [name, ...keys.split('][')] : [key];
  }

  function nested(sent: Fields): Fields {
    const fields: Fields = Object.create(null);
    for (const [key, value] of Object.entries(sent))
      if (!put(fields, pathOf(key), value)) fields[key] = value;
    return fields;
  }

  return (sent) => {
    const fields = { ...(objects.length > 0 ? nested(sent) : sent) };
    for (const [name, decode] of decoders) {
      if (Object.hasOwn(fields, name) && fields[name] !== undefined)
        fields[name] = decode(fields[name]);
    }
    return fields;
  };
}
