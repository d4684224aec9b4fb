import { serializeArrayParam, serializeObjectParam } from 'openapi-fetch';
import { type FieldError, Refusal, refusal, versionTag } from '../../../protocol/index.js';
import type { Parameter } from '../../contract/document.js';
import { invalidFields } from '../../contract/validation.js';
import { bodyTypeOf } from './selection.js';
import type { Tool } from './tools.js';

export type Arguments = Record<string, unknown>;

/** The REST request that a tool call stands for. */
export interface RestRequest {
  path: string;
  /** What the router must find in the path. */
  pathValues: string[];
  query: string;
  headers: Record<string, string>;
  payload: string | undefined;
}

const isScalar = (value: unknown) =>
  typeof value === 'string'
    ? value.isWellFormed()
    : typeof value === 'boolean' || Number.isFinite(value);

function parameterFault({ in: place, schema }: Parameter, value: unknown): string | undefined {
  const isObject = place === 'query' && schema?.type === 'object' && typeof value === 'object';
  const parts = isObject && value ? Object.values(value) : [value].flat();
  if (!parts.every(isScalar))
    return 'must be valid text, a number or a boolean, or a list of these; leave it out if you have none';
  if (place === 'path' && String(value) === '') return 'must not be empty';
  if (place === 'header' && /[^ -~]/.test(String(value))) return 'must be printable ASCII';
  return undefined;
}

/** Only what a REST request cannot express is checked here. The route checks all the rest. */
function argumentFaults({ definition, parameters, endpoint }: Tool, args: Arguments): FieldError[] {
  const { properties = {}, required = [] } = definition.inputSchema;
  const faultOf = (name: string) => {
    const parameter = parameters.get(name);
    if (!Object.hasOwn(properties, name))
      return `is not an argument of this tool, which takes ${Object.keys(properties).join(', ') || 'none'}`;
    if (args[name] === undefined) return 'is required';
    if (parameter) return parameterFault(parameter, args[name]);
    const isBadText = typeof args.body !== 'string' || !args.body.isWellFormed();
    return name === 'body' && !endpoint.body?.json && isBadText ? 'must be valid text' : undefined;
  };
  return [...new Set([...Object.keys(args), ...required])].slice(0, 100).flatMap((name) => {
    const detail = faultOf(name);
    return detail ? { pointer: `/${name.slice(0, 100).toWellFormed()}`, detail } : [];
  });
}

/** REST lets a caller skip both safeguards, with `If-Match: *` or by leaving the id out. An agent may not. */
function checkSafeguards({ endpoint, takesVersion, newId }: Tool, args: Arguments): void {
  const needsVersion = endpoint.guarded || (takesVersion && args.version !== undefined);
  if (needsVersion && !Number.isSafeInteger(args.version)) {
    throw refusal(
      'precondition_required',
      'Read the record first, and pass its version as the argument `version`: a whole number, such as 7.',
    );
  }
  if (!newId) return;
  const [argument, field] = newId;
  const id = field ? (args[argument] as Arguments | undefined)?.[field] : args[argument];
  if (typeof id === 'string' && id) return;
  const detail = 'is required, so that a repeat creates nothing twice';
  throw new Refusal(invalidFields([{ pointer: `/${newId.join('/')}`, detail }], 'invalid_id'));
}

function queryPart(
  { name, style = 'form', explode = style === 'form' }: Parameter,
  value: unknown,
) {
  const key = encodeURIComponent(name);
  if (Array.isArray(value)) return serializeArrayParam(key, value, { style, explode } as never);
  if (typeof value !== 'object') return `${key}=${encodeURIComponent(String(value))}`;
  const fields = Object.entries(value as object).map(([field, member]) => [
    encodeURIComponent(field.toWellFormed()),
    member,
  ]);
  return serializeObjectParam(key, Object.fromEntries(fields), { style, explode } as never);
}

/** `1e999` is read as Infinity, which would be written as null, and so clear a field. */
function refuseInfinity(key: string, value: unknown) {
  if (typeof value !== 'number' || Number.isFinite(value)) return value;
  throw refusal('validation_failed', `The number in ${JSON.stringify(key)} is too large.`);
}

/** Throws a refusal if the arguments do not fit the tool. */
export function restRequestFor(tool: Tool, args: Arguments): RestRequest {
  checkSafeguards(tool, args);
  const faults = argumentFaults(tool, args);
  if (faults.length > 0) throw new Refusal(invalidFields(faults));

  const { endpoint } = tool;
  const sent = (place: string) =>
    [...tool.parameters]
      .filter(([name, parameter]) => parameter.in === place && Object.hasOwn(args, name))
      .map(([name, parameter]) => ({ parameter, value: args[name] }));
  const pathValues: string[] = [];
  const path = endpoint.path.replace(/\{([^}]+)\}/g, (_, name) => {
    const value = String(sent('path').find(({ parameter }) => parameter.name === name)?.value);
    pathValues.push(value);
    return encodeURIComponent(value);
  });
  const query = sent('query').map(({ parameter, value }) => queryPart(parameter, value));

  const headers = Object.fromEntries(
    sent('header').map(({ parameter, value }) => [parameter.name.toLowerCase(), String(value)]),
  );
  if (args.version !== undefined) headers['if-match'] = versionTag(args.version as number);
  let payload: string | undefined;
  if (args.body !== undefined) {
    headers['content-type'] = bodyTypeOf(endpoint) as string;
    payload = endpoint.body?.json ? JSON.stringify(args.body, refuseInfinity) : String(args.body);
  }
  return { path, pathValues, query: query.filter(Boolean).join('&'), headers, payload };
}
