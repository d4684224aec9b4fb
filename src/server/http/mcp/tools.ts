import type { Tool as ToolDefinition } from '@modelcontextprotocol/server';
import { type Parameter, propertiesOf, type Schema } from '../../contract/document.js';
import type { Endpoint } from '../../contract/endpoints.js';
import { schemaOf } from '../../contract/parameters.js';
import { schemasIn, targetOf } from '../../contract/schemas/schema.js';
import { bodyTypeOf, newIdOf } from './selection.js';

/** An operation as an agent sees it. */
export interface Tool {
  endpoint: Endpoint;
  definition: ToolDefinition;
  /** By the name of the argument that fills each. */
  parameters: Map<string, Parameter>;
  takesVersion: boolean;
  /** The path to the new record's id among the arguments. */
  newId: [argument: string, field?: string] | undefined;
}

const versionSchema = {
  type: 'integer',
  minimum: 0,
  description: 'The `version` of the record as you last read it.',
};

const newIdSchema = {
  type: 'string',
  format: 'uuid',
  description: 'A UUIDv7 from the tool newIds. Send the same one if you repeat this call.',
};

const subschemas =
  /^(items|prefixItems|additionalProperties|unevaluatedProperties|propertyNames|contains|not|if|then|else|allOf|anyOf|oneOf)$/;
const schemaMaps = /^(properties|patternProperties|dependentSchemas)$/;
const openApiOnly =
  /^(x-.*|example|xml|externalDocs|discriminator|\$id|\$schema|\$defs|definitions)$/;

/** The name in `$defs` of a schema that refers to itself. */
const definitionName = (ref: unknown) =>
  String(ref)
    .replace(/^#\/(components\/schemas\/)?/, '')
    .replace(/[^\w.-]/g, '_');

function definitionsFor({ body, parameters }: Endpoint) {
  const found = schemasIn([body?.json, ...parameters.map(schemaOf)]).filter(targetOf);
  const entries = found.map((one) => [definitionName(one.$ref), forAgents(targetOf(one))]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Plain JSON Schema: without OpenAPI's own keywords, and without the fields that only the server sets. */
function forAgents(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(forAgents);
  if (typeof schema !== 'object' || schema === null) return schema;
  const { properties, required } = schema as Schema;
  const isInput = (name: string) => !properties?.[name]?.readOnly;
  const keywords = Object.entries(schema).filter(([key]) => !openApiOnly.test(key));
  return Object.fromEntries(
    keywords.map(([key, value]) => {
      if (key === '$ref') return [key, `#/$defs/${definitionName(value)}`];
      if (key === 'required') return [key, required?.filter(isInput)];
      if (!schemaMaps.test(key)) return [key, subschemas.test(key) ? forAgents(value) : value];
      const members = Object.entries(value).filter(([name]) => isInput(name));
      return [key, Object.fromEntries(members.map(([name, member]) => [name, forAgents(member)]))];
    }),
  );
}

function bodySchema(endpoint: Endpoint): Schema {
  const { body, newIdField } = endpoint;
  if (!body?.json) return { type: 'string', description: `The text, as ${bodyTypeOf(endpoint)}.` };
  const schema = forAgents(body.json) as Schema;
  if (!newIdField) return schema;
  return {
    ...schema,
    properties: { ...schema.properties, [newIdField]: newIdSchema },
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
  const { method, guarded, offline, success } = endpoint;
  if (method === 'get') return { readOnlyHint: true, openWorldHint: false };
  const onlyAdds = method === 'post' && success.status === 201 && offline?.kind !== 'verdict';
  const repeatable = method === 'put' || method === 'delete' || guarded || offline;
  return {
    readOnlyHint: false,
    destructiveHint: !onlyAdds || guarded,
    idempotentHint: !!(repeatable || newIdOf(endpoint)),
    openWorldHint: false,
  };
}

export function toolFor(endpoint: Endpoint): Tool {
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
    const { schema = {}, description = schema.description } = parameter;
    if (parameter === idPlace) newId = [name];
    if (parameter === idPlace) add(name, newIdSchema, true);
    else add(name, forAgents({ ...schema, description }), parameter.required);
  }
  const takesVersion = endpoint.parameters.some(
    (parameter) => parameter.in === 'header' && /^if-match$/i.test(parameter.name),
  );
  if (takesVersion) add('version', versionSchema, endpoint.guarded);
  if (endpoint.body)
    add('body', bodySchema(endpoint), endpoint.body.required || !!endpoint.newIdField);

  const inputSchema = { type: 'object', properties, required, additionalProperties: false };
  const definition = {
    name: endpoint.id,
    title: endpoint.summary,
    description: descriptionOf(endpoint),
    inputSchema: JSON.parse(JSON.stringify({ ...inputSchema, $defs: definitionsFor(endpoint) })),
    annotations: annotationsOf(endpoint),
  };
  return { endpoint, definition, parameters, takesVersion, newId };
}
