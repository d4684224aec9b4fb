import { type FieldError, Refusal, refusal, versionTag } from '../../../protocol/index.js';
import type { Parameter } from '../../contract/document.js';
import { invalidFields } from '../../contract/validation.js';
import { exactJson, queryPairs, textOf, Unwritable } from './parameter-text.js';
import { bodyTypeOf } from './selection.js';
import type { Tool } from './tools.js';

export type Arguments = Record<string, unknown>;

/** The REST request that a tool call stands for. */
export interface RestRequest {
  /** By the name of the parameter. */
  pathValues: Map<string, string>;
  query: URLSearchParams;
  headers: Record<string, string>;
  payload?: string;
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

function addParameter(request: RestRequest, parameter: Parameter, value: unknown): void {
  if (parameter.in === 'query') {
    // A query cannot say "none of these", and without the filter every row would match.
    if (parameter.schema?.['x-one-or-many'] && Array.isArray(value) && value.length === 0)
      throw new Unwritable('must have at least one value; leave it out to get all rows');
    for (const [name, text] of queryPairs(parameter, value)) request.query.append(name, text);
    return;
  }
  const text = textOf(parameter, value);
  if (parameter.in === 'path') {
    if (text === '') throw new Unwritable('must not be empty');
    request.pathValues.set(parameter.name, text);
  } else {
    if (/[^ -~]/.test(text)) throw new Unwritable('must be printable ASCII');
    request.headers[parameter.name.toLowerCase()] = text;
  }
}

function addBody(request: RestRequest, { endpoint }: Tool, body: unknown): void {
  request.headers['content-type'] = bodyTypeOf(endpoint) as string;
  if (endpoint.body?.json) request.payload = exactJson(body);
  else if (typeof body === 'string' && body.isWellFormed()) request.payload = body;
  else throw new Unwritable('must be valid text');
}

function addArgument(request: RestRequest, tool: Tool, name: string, args: Arguments): void {
  const { properties = {} } = tool.definition.inputSchema;
  if (!Object.hasOwn(properties, name)) {
    const known = Object.keys(properties).join(', ') || 'none';
    throw new Unwritable(`is not an argument of this tool, which takes ${known}`);
  }
  if (!Object.hasOwn(args, name)) throw new Unwritable('is required');
  const parameter = tool.parameters.get(name);
  if (parameter) addParameter(request, parameter, args[name]);
  else if (name === 'body') addBody(request, tool, args.body);
  else request.headers['if-match'] = versionTag(args.version as number);
}

const mostErrors = 100;

/** Refuses only the arguments that a REST request cannot express. The route checks all the rest. */
export function restRequestFor(tool: Tool, args: Arguments): RestRequest {
  checkSafeguards(tool, args);
  const request: RestRequest = { pathValues: new Map(), query: new URLSearchParams(), headers: {} };
  const errors: FieldError[] = [];
  const { required = [] } = tool.definition.inputSchema;
  for (const name of new Set([...Object.keys(args), ...required])) {
    try {
      addArgument(request, tool, name, args);
    } catch (error) {
      if (!(error instanceof Unwritable)) throw error;
      errors.push({ pointer: `/${name.slice(0, 100).toWellFormed()}`, detail: error.message });
      if (errors.length === mostErrors) break;
    }
  }
  if (errors.length > 0) throw new Refusal(invalidFields(errors));
  return request;
}
