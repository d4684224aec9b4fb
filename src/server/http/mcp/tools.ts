import type { Tool as ToolDefinition } from '@modelcontextprotocol/server';
import { type Parameter, propertiesOf, type Schema } from '../../contract/document.js';
import type { Endpoint } from '../../contract/endpoints.js';
import { schemaOf } from '../../contract/parameters.js';
import { SchemaWriter } from './json-schema.js';
import { bodyTypeOf, isCreate, newIdOf } from './selection.js';

/** An operation as an agent sees it. */
export interface Tool {
  endpoint: Endpoint;
  definition: ToolDefinition;
  /** By the name of the argument that fills each. */
  parameters: Map<string, Parameter>;
  takesVersion: boolean;
  /** The name of the tool that gives new ids. */
  idSource: string;
  /** The path to the new record's id among the arguments. */
  newId: [argument: string, field?: string] | undefined;
}

const versionSchema = {
  type: 'integer',
  minimum: 0,
  description: 'The `version` of the record as you last read it.',
};

const newIdSchema = (idSource: string) => ({
  type: 'string',
  format: 'uuid',
  description: `A UUIDv7 from the tool ${idSource}. Send the same one if you repeat this call.`,
});

function bodySchema(endpoint: Endpoint, writer: SchemaWriter, idSource: string): Schema {
  const { body, newIdField } = endpoint;
  if (!body?.json) return { type: 'string', description: `The text, as ${bodyTypeOf(endpoint)}.` };
  const schema = writer.write(body.json, endpoint.method === 'patch');
  if (!newIdField) return schema;
  return {
    ...schema,
    properties: { ...schema.properties, [newIdField]: newIdSchema(idSource) },
    required: [...new Set([newIdField, ...(schema.required ?? [])])],
  };
}

/** These say who calls, and how the message is sent. An agent chooses neither. */
const fixedHeaders = /^(authorization|accept|cookie|host|origin|(content|if|x-forwarded)-.*)$/i;

function argumentsFor({ parameters }: Endpoint): Tool['parameters'] {
  const named: Tool['parameters'] = new Map();
  for (const parameter of parameters) {
    if (parameter.in === 'cookie') continue;
    if (parameter.in === 'header' && fixedHeaders.test(parameter.name)) continue;
    // Some models take no other characters in the name of an argument.
    let name = parameter.name.replace(/[^\w.-]/g, '_');
    while (name === 'body' || name === 'version' || named.has(name))
      name = `${parameter.in}_${name}`;
    named.set(name, parameter);
  }
  return named;
}

function descriptionOf(endpoint: Endpoint): string {
  const { method, path, summary, description, guarded } = endpoint;
  const sentences = [
    summary?.replace(/[^.!?]$/, '$&.'),
    description?.trim(),
    guarded && 'It applies only if the record is still at the `version` that you read.',
    method === 'patch' && 'Send only the fields to change.',
    'nextCursor' in propertiesOf(endpoint.success.json) &&
      'For the next page, pass `nextCursor` as `cursor`.',
    `(${method.toUpperCase()} ${path})`,
  ];
  return sentences.filter(Boolean).join(' ');
}

function annotationsOf(endpoint: Endpoint): ToolDefinition['annotations'] {
  const { method, guarded, offline } = endpoint;
  if (method === 'get') return { readOnlyHint: true, openWorldHint: false };
  const onlyAdds = isCreate(endpoint) && offline?.kind !== 'verdict';
  const repeatable = method === 'put' || method === 'delete' || guarded || offline;
  return {
    readOnlyHint: false,
    destructiveHint: !onlyAdds || guarded,
    idempotentHint: !!(repeatable || newIdOf(endpoint)),
    openWorldHint: false,
  };
}

export function toolFor(endpoint: Endpoint, idSource: string): Tool {
  const writer = new SchemaWriter();
  const parameters = argumentsFor(endpoint);
  const properties: Record<string, unknown> = {};
  const required: string[] = [];
  const add = (name: string, schema: unknown, isRequired: boolean | undefined) => {
    properties[name] = schema;
    if (isRequired) required.push(name);
  };

  const idPlace = newIdOf(endpoint);
  let newId: Tool['newId'] = idPlace?.in === 'body' ? ['body', idPlace.name] : undefined;
  for (const [name, parameter] of parameters) {
    if (parameter === idPlace) {
      newId = [name];
      add(name, newIdSchema(idSource), true);
    } else {
      const schema = writer.write(schemaOf(parameter));
      const description = parameter.description ?? schema.description;
      add(name, { ...schema, description }, parameter.required);
    }
  }
  const takesVersion = endpoint.parameters.some(
    (parameter) => parameter.in === 'header' && /^if-match$/i.test(parameter.name),
  );
  if (takesVersion) add('version', versionSchema, endpoint.guarded);
  if (endpoint.body)
    add(
      'body',
      bodySchema(endpoint, writer, idSource),
      endpoint.body.required || !!endpoint.newIdField,
    );

  const $defs = Object.keys(writer.$defs).length > 0 ? writer.$defs : undefined;
  const inputSchema = { type: 'object', properties, required, additionalProperties: false, $defs };
  const definition = {
    name: endpoint.id,
    title: endpoint.summary,
    description: descriptionOf(endpoint),
    // Through JSON, which drops the keywords that are undefined.
    inputSchema: JSON.parse(JSON.stringify(inputSchema)),
    annotations: annotationsOf(endpoint),
  };
  return { endpoint, definition, parameters, takesVersion, idSource, newId };
}
