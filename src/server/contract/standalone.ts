// Writes the server's validators as source code, so that a device runs them without `eval`.

import { createRequire } from 'node:module';
import { _, Name } from 'ajv/dist/2020.js';
import {
  applicators,
  propertiesOf,
  type Schema,
  schemasIn,
  targetOf,
} from '../../protocol/checks/schema.js';
import { shapeOf } from '../../protocol/checks/shape.js';
import { parametersSchema } from './inputs.js';
import type { Operation } from './operations.js';
import { schemaOf } from './parameters.js';
import { type RequestOptions, requestSchema } from './schemas/request-schema.js';
import { separatorOf } from './text-values.js';
import { createAjv } from './validation.js';

// Loaders differ in what they make of a CommonJS module's `default`, and `require` is the same in all.
const fromAjv = (path: string) => createRequire(import.meta.url)(`ajv/dist/${path}.js`).default;
const [equal, ucs2length] = [fromAjv('runtime/equal'), fromAjv('runtime/ucs2length')];
const standalone: (ajv: unknown, exports: object) => string = fromAjv('standalone/index');

const json = JSON.stringify;

const note = /^(x-.*|title|description|examples?|deprecated|externalDocs|xml|\$comment)$/;

/** Without the keywords that no check reads. A pattern's error quotes its description. */
function withoutNotes(schema: Schema): Schema {
  if (typeof schema !== 'object') return schema;
  const isRead = (key: string) => !note.test(key) || (key === 'description' && schema.pattern);
  const entries = Object.entries(schema).filter(
    ([key, value]) => value !== undefined && isRead(key),
  );
  return Object.fromEntries(
    entries.map(([key, value]) => {
      if (applicators.one.includes(key)) return [key, withoutNotes(value as Schema)];
      if (applicators.list.includes(key)) return [key, (value as Schema[]).map(withoutNotes)];
      if (!applicators.map.includes(key) && key !== '$defs') return [key, value];
      const named = Object.entries(value as Record<string, Schema>);
      return [key, Object.fromEntries(named.map(([name, one]) => [name, withoutNotes(one)]))];
    }),
  );
}

/** Most of Ajv's code builds errors. This says the same in fewer words, less what no problem shows. */
const shortened = (code: string) =>
  code
    .replace(/,schemaPath:"(?:[^"\\]|\\.)*"/g, '')
    .replace(
      /const (err\d+) = (\{.*?\});if\(vErrors === null\)\{vErrors = \[\1\];\}else \{vErrors\.push\(\1\);\}/g,
      '(vErrors??=[]).push($2);',
    );

/** An expression whose value is the validator that lists all errors. */
function validatorCode(schema: Schema): string {
  const ajv = createAjv({ allErrors: true, code: { source: true, formats: _`formats` } });
  // Ajv writes a function that its scope already has as that entry's `code`.
  ajv.scope.value('func', { ref: equal, code: new Name('sameJson') });
  ajv.scope.value('func', { ref: ucs2length, code: new Name('textLength') });
  ajv.addSchema(schema, 'own');
  const code = shortened(standalone(ajv, { validate: 'own' }));
  return `((exports) => {${code};return exports.validate})({})`;
}

/** An expression whose value is the schema's shape. */
function shapeCode(schema: Schema): string {
  const targets = new Map(
    schemasIn([schema]).flatMap((one) => (targetOf(one) ? [[one.$ref, targetOf(one)]] : [])),
  );
  const literal = (one: Schema) =>
    json(withoutNotes(one)).replace(
      /"\$ref":("(?:[^"\\]|\\.)*")/g,
      '...backReference($1, () => targets[$1])',
    );
  if (targets.size === 0) return `shapeOf(${literal(schema)})`;
  const named = [...targets].map(([ref, target]) => `${json(ref)}:${literal(target as Schema)}`);
  return `(() => {const targets = {${named}};return shapeOf(${literal(schema)})})()`;
}

/** The validators of a module. Operations with the same schema share one. */
class Validators {
  private readonly names = new Map<string, string>();
  readonly declarations: string[] = [];

  /** Gives an expression for it. */
  add(name: string, source: Schema, options: RequestOptions = {}): string {
    const schema = withoutNotes(requestSchema(source, options));
    return this.names.getOrInsertComputed(json(schema), () => {
      this.declarations.push(`  ${json(name)}: () => ${validatorCode(schema)},\n`);
      return `validators[${json(name)}]()`;
    });
  }
}

function operationCode(
  { id, method, parameters, body, seenField }: Operation,
  validators: Validators,
) {
  const path = parameters.filter((one) => one.in === 'path');
  const decoders = path.map((one) => {
    const shape = shapeCode(schemaOf(one));
    const code = one.content
      ? `jsonDecoder(${shape})`
      : `textDecoder(${shape}, ${separatorOf(one)})`;
    return `${json(one.name)}: ${code}`;
  });
  const schema = body?.json;
  const fields = {
    decoders: `{${decoders}}`,
    params: validators.add(`${id} params`, parametersSchema(path), { keepsReadOnly: true }),
    body: schema && validators.add(`${id} body`, schema, { isPatch: method === 'patch' }),
    seen: json(seenField),
    bodyIsOptional: body && !body.required,
    readOnly: schema && shapeOf(schema).holds('readOnly') && shapeCode(schema),
  };
  const given = Object.entries(fields).flatMap(([key, code]) => (code ? `${key}: ${code}` : []));
  return `  ${json(id)}: () => ({ ${given.join(', ')} }),\n`;
}

/** The module that checks the queueable operations' inputs on a device. */
export function checksModuleOf(operations: readonly Operation[]): string {
  const push = operations.find(({ builtInId }) => builtInId === 'push');
  const { dependsOn = {} } = propertiesOf(propertiesOf(push?.body?.json).mutations?.items);
  const validators = new Validators();
  const envelope = validators.add('envelope', {
    type: 'object',
    additionalProperties: false,
    properties: { dependsOn },
  });
  const entries = operations.flatMap((one) => (one.offline ? operationCode(one, validators) : []));
  return `// @ts-nocheck
import { backReference, type Check, compilePattern, createCheck, formats, jsonDecoder, keywordChecks, sameJson, shapeOf, textDecoder, textLength } from 'pawl/checks';

const validators = {
${validators.declarations.join('')}};

export const check: Check = createCheck(${envelope}, {
${entries.join('')}});
`;
}
