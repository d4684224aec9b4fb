// Reads an operation's Parameter objects.

import type { Schema } from '../../protocol/checks/schema.js';
import { shapeOf } from '../../protocol/checks/shape.js';
import { ContractError } from './contract-error.js';
import type { OperationObject, Parameter } from './document.js';
import { isJsonType } from './media-types.js';

export const schemaOf = ({ schema, content }: Parameter): Schema =>
  schema ?? Object.values(content ?? {})[0]?.schema ?? {};

const styles: Record<string, string[]> = {
  path: ['simple'],
  header: ['simple'],
  query: ['form', 'spaceDelimited', 'pipeDelimited', 'deepObject'],
};

/** An object whose fields are sent as if each were a parameter. */
export const isSpread = (parameter: Parameter) =>
  parameter.in === 'query' &&
  !parameter.content &&
  (parameter.style ?? 'form') === 'form' &&
  parameter.explode !== false &&
  !!shapeOf(parameter.schema).types?.includes('object');

/** Refuses a way of writing a value as text that Pawl cannot read. */
export function checkStyle(parameter: Parameter): void {
  const { name, style, content } = parameter;
  function refuse(detail: string, key: string): never {
    throw new ContractError(parameter, `${name}: ${detail}`, key);
  }
  const known = styles[parameter.in];
  if (!known)
    refuse(`Pawl reads no parameter in ${parameter.in}. Use a header or the query.`, 'in');
  if (style && !known.includes(style))
    refuse(`Pawl does not read the style ${style} here. Use ${known.join(' or ')}.`, 'style');
  if (content) {
    if (!Object.keys(content).every(isJsonType))
      refuse('its content must be application/json. For plain text, use schema.', 'content');
    return;
  }
  const shape = shapeOf(parameter.schema);
  const nests = shape.item().types?.some((type) => type === 'object' || type === 'array');
  const isWritable =
    style === 'deepObject' || (isSpread(parameter) && shape.widened().keys.size > 0);
  if (nests || (shape.types?.includes('object') && !isWritable)) {
    const other = parameter.in === 'query' && !nests ? 'style: deepObject, or ' : '';
    refuse(
      `Pawl cannot read such a value in this style. Use ${other}content: application/json.`,
      'schema',
    );
  }
}

/** Whether its handler gets it. The kernel reads `If-Match`, and OpenAPI says to ignore the other two. */
export const isForHandler = ({ in: place, name }: Parameter) =>
  place !== 'header' || !/^(if-match|authorization|content-type)$/i.test(name);

const keyOf = ({ in: place, name }: Parameter) =>
  `${place} ${place === 'header' ? name.toLowerCase() : name}`;

function checkPath(path: string, source: OperationObject, parameters: Parameter[]): void {
  const named = [...path.matchAll(/\{([^}]+)\}/g)].map(([, name]) => name);
  const declared = parameters.filter((parameter) => parameter.in === 'path');
  const missing = named.find((name) => !declared.some((parameter) => parameter.name === name));
  if (missing)
    throw new ContractError(source, `${path} needs the parameter { name: ${missing}, in: path }.`);
  const stray = declared.find(({ name }) => !named.includes(name));
  if (stray) throw new ContractError(stray, `The path ${path} has no {${stray.name}}.`, 'name');
  if (/\}\{|[*?#]/.test(path)) {
    const detail = `Pawl cannot route ${path}. Put text between two parameters, and use no *, ? or #.`;
    throw new ContractError(source, detail);
  }
}

/** Of two with the same name and place the later counts, as an operation's does over its path's. */
export function readParameters(path: string, source: OperationObject): Parameter[] {
  const parameters = [...new Map(source.parameters?.map((one) => [keyOf(one), one])).values()];
  checkPath(path, source, parameters);
  return parameters;
}

/** A queued write has a path and a body, and nothing else. */
export function checkQueueable(parameters: readonly Parameter[]): void {
  const needed = parameters.find((one) => one.required && one.in !== 'path' && isForHandler(one));
  if (!needed) return;
  const detail = `A push carries no ${needed.in} parameter, so x-offline cannot require ${needed.name}. Move it into the body.`;
  throw new ContractError(needed, detail, 'required');
}
