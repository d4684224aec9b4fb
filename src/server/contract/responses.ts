// Reads an operation's Responses object.

import type { Schema } from '../../protocol/checks/schema.js';
import { holdsJson } from './bodies.js';
import { ContractError } from './contract-error.js';
import type { OperationObject, Parameter, Response } from './document.js';
import { contentTypeOf, isJsonType, jsonType } from './media-types.js';
import { checkStyle } from './parameters.js';

/** A response that a handler may give: a 2xx or a redirect. */
export interface Success {
  status: number;
  /** Its key in `responses`, which may be `2XX` or `default`. */
  key: string;
  /** Its JSON type, or else its first. */
  type: string | undefined;
  /** The same as a `Content-Type`. */
  contentType: string | undefined;
  types: string[];
  json: Schema | undefined;
  /** The key of that schema in `content`. */
  jsonKey: string | undefined;
  /** Those that the handler gives. */
  headers: Parameter[];
}

const isSuccess = (key: string) => /^(2\d\d|30[12378])$/.test(key);

/** The kernel sets these, or they belong to the connection. */
const kernelHeaders =
  /^(etag|x-correlation-id|content-(type|length|encoding)|transfer-encoding|connection|date)$/i;

/** The kernel has a value for these, which a handler may replace. */
const presetHeaders = /^(cache-control|content-disposition)$/i;

function headersOf(status: number, response: Response): Parameter[] {
  const headers = Object.entries((response.headers ?? {}) as Record<string, Partial<Parameter>>)
    .filter(([name]) => !kernelHeaders.test(name))
    .map(([name, header]): Parameter => {
      const required = header.required && !presetHeaders.test(name);
      return { ...header, name, in: 'header', required };
    });
  headers.forEach(checkStyle);
  if (status < 300) return headers;
  const location = headers.find(isLocation) ?? { name: 'Location', in: 'header' };
  return [...headers.filter((header) => header !== location), { ...location, required: true }];
}

export const isLocation = ({ name }: Parameter) => name.toLowerCase() === 'location';

function readSuccess(key: string, response: Response): Success {
  const content = response.content ?? {};
  const types = Object.keys(content);
  const status = Number(key) || (types.length > 0 ? 200 : 204);
  if (status === 204 && types.length > 0)
    throw new ContractError(
      response,
      'A 204 has no body. Remove its content, or use 200.',
      'content',
    );
  const json = types.includes(jsonType)
    ? jsonType
    : types.find((type) => holdsJson(type, content[type]?.schema));
  const type = json && (!isJsonType(json) || json.includes('*')) ? jsonType : (json ?? types[0]);
  return {
    status,
    key,
    type,
    contentType: type && contentTypeOf(type),
    types,
    json: json ? (content[json]?.schema ?? {}) : undefined,
    jsonKey: json,
    headers: headersOf(status, response),
  };
}

/** By status, so that the first is the one that a handler gives unless it names another. */
export function readSuccesses(source: OperationObject): [Success, ...Success[]] {
  const responses = source.responses ?? {};
  const named = Object.keys(responses).filter(isSuccess).sort();
  const general = responses['2XX'] ? '2XX' : named.length === 0 && responses.default && 'default';
  const keys = general && !named[0]?.startsWith('2') ? [general, ...named] : named;
  const [first, ...others] = keys.map((key) => readSuccess(key, responses[key] as Response));
  if (first) return [first, ...others];
  const detail = `${source.operationId} needs a response for success, such as "200", "204" or "302".`;
  throw new ContractError(source, detail, 'responses');
}
