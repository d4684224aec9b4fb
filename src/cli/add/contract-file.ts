import { stringify } from 'yaml';
import { type Field, isRequired, type Resource } from './resource.js';

/** A value as YAML on one line, quoted where it must be. */
function flow(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(flow).join(', ')}]`;
  if (typeof value !== 'object' || value === null)
    return stringify(value, { compat: 'yaml-1.1' }).trimEnd();
  const entries = Object.entries(value).map(([key, item]) => `${flow(key)}: ${flow(item)}`);
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}

const namesOf = (fields: readonly Field[]) => fields.map(({ name }) => name.camel);

/** A create's body, with a value for each field but the optional references. */
export const exampleOf = ({ fields }: Resource): Record<string, unknown> =>
  Object.fromEntries(
    fields
      .filter(({ refersTo, optional }) => !(refersTo && optional))
      .map(({ name, example }) => [name.camel, example]),
  );

function schemaOf({ schema, optional }: Field) {
  if (!optional) return schema;
  const values = Array.isArray(schema.enum) && { enum: [...schema.enum, null] };
  return { ...schema, type: [schema.type, 'null'], ...values };
}

function listOf(fields: readonly Field[]) {
  const usedTo = (use: Field['list'][number]) =>
    namesOf(fields.filter(({ list }) => list.includes(use)));
  const uses = {
    filter: usedTo('filter'),
    sort: [...usedTo('sort'), 'createdAt'],
    search: usedTo('search'),
  };
  return Object.fromEntries(Object.entries(uses).filter(([, names]) => names.length > 0));
}

export function contractFile(resource: Resource): string {
  const { one, many, fields, writers } = resource;
  const ref = (path: string) => `{ $ref: "#/components/${path}" }`;
  const tags = `tags: [${flow(many.pascal)}]`;
  const ofWrite = writers
    ? `${tags}\n      security: [{ bearer: ["${writers.permission}"] }]`
    : tags;
  const answer = ref(`responses/${one.pascal}`);
  return `paths:
  /${many.kebab}:
    get:
      operationId: list${many.pascal}
      summary: List the ${many.words}
      ${tags}
      x-list: ${flow(listOf(fields))}
      x-replica: { of: ${flow(many.camel)}, window: all, limit: 10000 }
      responses:
        "200":
          description: A page of ${many.words}.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: ${ref(`schemas/${one.pascal}`)} }
                  nextCursor: ${ref('schemas/NextCursor')}
    post:
      operationId: create${one.pascal}
      summary: Create one ${one.words}
      ${ofWrite}
      x-offline: { kind: create }
      requestBody:
        required: true
        content:
          application/json:
            schema: ${ref(`schemas/New${one.pascal}`)}
            example: ${flow(exampleOf(resource))}
      responses:
        "201": ${answer}
  /${many.kebab}/{${one.camel}Id}:
    parameters:
      - { name: ${one.camel}Id, in: path, required: true, schema: ${ref('schemas/Id')} }
    get:
      operationId: get${one.pascal}
      summary: Read one ${one.words}
      ${tags}
      responses:
        "200": ${answer}
    patch:
      operationId: update${one.pascal}
      summary: Edit one ${one.words}
      ${ofWrite}
      x-offline: { kind: guarded }
      parameters:
        - $ref: "#/components/parameters/IfMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema: ${ref(`schemas/${one.pascal}Patch`)}
      responses:
        "200": ${answer}
    delete:
      operationId: delete${one.pascal}
      summary: Delete one ${one.words}
      ${ofWrite}
      x-offline: { kind: set }
      responses:
        "204": { description: Deleted. }

components:
  responses:
    ${flow(one.pascal)}:
      description: The ${one.words}.
      content:
        application/json:
          schema: ${ref(`schemas/${one.pascal}`)}
  schemas:
    ${one.pascal}Patch:
      type: object
      additionalProperties: false
      # The next two schemas include these fields.
      properties: &fields
${fields.map((field) => `        ${flow(field.name.camel)}: ${flow(schemaOf(field))}`).join('\n')}
    New${one.pascal}:
      type: object
      additionalProperties: false
      required: ${flow(namesOf(fields.filter(isRequired)))}
      properties:
        id: ${ref('schemas/NewId')}
        <<: *fields
    ${flow(one.pascal)}:
      type: object
      required: ${flow(['id', 'version', 'createdAt', ...namesOf(fields)])}
      properties:
        id: ${ref('schemas/Id')}
        version: ${ref('schemas/Version')}
        createdAt: ${ref('schemas/Instant')}
        <<: *fields
`;
}
