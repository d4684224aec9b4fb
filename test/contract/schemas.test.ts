import { describe, expect, test } from 'vitest';
import { parseJson } from '../../src/protocol/checks/exact-numbers.js';
import { compileContract } from '../../src/server/app/compile-contract.js';
import { ContractError } from '../../src/server/contract/contract-error.js';
import { operationsOf } from '../../src/server/contract/operations.js';
import { serializerFor } from '../../src/server/contract/schemas/serializer.js';
import { createValidators } from '../../src/server/contract/validation.js';

const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const object = (properties, more) => ({ type: 'object', properties, ...more });
const [text, whole] = [{ type: 'string' }, { type: 'integer' }];
const pets = { oneOf: [ref('Cat'), ref('Dog')], discriminator: { propertyName: 'kind' } };
const branch = (key) => object({ next: ref('Twice') }, { required: [key] });

const schemas = {
  Name: { type: 'string', maxLength: 3 },
  Base: object({ kind: text }, { discriminator: { propertyName: 'kind' } }),
  Cat: { allOf: [ref('Base'), object({ lives: { ...whole, default: 9 } })] },
  Dog: { allOf: [ref('Base'), object({ bark: text, chip: { ...text, writeOnly: true } })] },
  Tree: object({ name: text, children: { type: 'array', items: ref('Tree') } }),
  Loop: { oneOf: [{ allOf: [ref('Loop')] }, text] },
  Twice: {
    anyOf: [{ allOf: [branch('next'), { required: ['never'] }] }, object({ next: ref('Twice') })],
  },
};

function operationWith(fields, { path = '/a', method = 'post' } = {}) {
  const source = { operationId: 'a', responses: { 204: {} }, ...fields };
  return operationsOf({ paths: { [path]: { [method]: source } }, components: { schemas } })[0];
}

const body = (schema, type = 'application/json') => ({
  requestBody: { content: { [type]: { schema } } },
});
const resolved = (schema) => operationWith(body(schema)).body.json;
const createValidator = createValidators();

/** The value is a field, as most are. Gives the errors, and what the handler would get. */
function check(schema, value, options) {
  const sent = structuredClone({ value });
  const problem = createValidator(resolved(object({ value: schema })), options)(sent);
  return { errors: problem?.errors, value: sent.value };
}

describe('a request', () => {
  test.each([
    ['type', { type: ['string', 'null'] }, null, 1],
    ['enum', { enum: [1, 'a'] }, 'a', 'b'],
    ['const', { const: { a: 1 } }, { a: 1 }, { a: 2 }],
    ['a boolean schema', object({ a: true, b: false }), { a: 1 }, { b: 1 }],
    ['multipleOf', { multipleOf: 0.01 }, 19.99, 19.991],
    ['a tiny multipleOf', { multipleOf: 1e-8 }, 4.35e-6, 1e-9],
    ['a whole multipleOf', { multipleOf: 5 }, -15, 7],
    ['minimum and maximum', { ...whole, minimum: 1, maximum: 2 }, 2, 3],
    ['exclusive limits', { exclusiveMinimum: 0, exclusiveMaximum: 1 }, 0.5, 0],
    ['lengths', { minLength: 1, maxLength: 1 }, '😀', 'ab'],
    ['a pattern with a needless escape', { pattern: '^\\d{3}\\-\\d{4}$' }, '555-1234', '5551234'],
    ['a dash beside a class', { pattern: '^[\\w-.]+\\@\\p{L}\\\\d$' }, 'a-b.c@é\\d', 'a,b@é\\d'],
    ['items and counts', { items: whole, minItems: 1, maxItems: 2 }, [1], [1, 2, 3]],
    ['prefixItems', { prefixItems: [text], items: whole }, ['a', 1], [1, 1]],
    ['contains', { contains: whole, minContains: 2, maxContains: 2 }, [1, 'a', 2], [1, 'a']],
    ['unevaluatedItems', { prefixItems: [text], unevaluatedItems: false }, ['a'], ['a', 1]],
    [
      'uniqueItems',
      { uniqueItems: true },
      [1, '1', { a: 1 }],
      [
        { a: 1, b: 2 },
        { b: 2, a: 1 },
      ],
    ],
    ['required', { required: ['a'] }, { a: null }, {}],
    ['dependentRequired', { dependentRequired: { a: ['b'] } }, { b: 1 }, { a: 1 }],
    ['dependentSchemas', { dependentSchemas: { a: { required: ['b'] } } }, {}, { a: 1 }],
    ['property counts', { minProperties: 1, maxProperties: 1 }, { a: 1 }, {}],
    ['additionalProperties', { additionalProperties: whole }, { a: 1 }, { a: 'b' }],
    ['patternProperties', { patternProperties: { '^x\\-': whole } }, { 'x-a': 1 }, { 'x-a': '' }],
    ['propertyNames', { propertyNames: { maxLength: 1 } }, { a: 1 }, { ab: 1 }],
    [
      'unevaluatedProperties',
      { ...pets, unevaluatedProperties: false },
      { kind: 'Dog', bark: '' },
      { kind: 'Cat', bark: '' },
    ],
    ['allOf', { allOf: [{ minimum: 1 }, { maximum: 2 }] }, 1, 3],
    ['anyOf', { anyOf: [text, whole] }, 1, true],
    ['oneOf', { oneOf: [{ multipleOf: 2 }, { multipleOf: 3 }] }, 4, 6],
    [
      'oneOf with null',
      { oneOf: [{ type: 'object', allOf: [ref('Tree')] }, { type: 'null' }] },
      null,
      1,
    ],
    ['a const or null', { anyOf: [{ ...text, const: 'a' }, { type: 'null' }] }, null, 'b'],
    ['not', { not: text }, 1, 'a'],
    [
      'if, then and else',
      JSON.parse('{"if":{"minimum":5},"then":{"const":5},"else":{"const":1}}'),
      1,
      6,
    ],
    ['a keyword beside $ref', { ...ref('Name'), maxLength: 9 }, 'abc', 'abcd'],
    [
      'a schema that refers to itself',
      ref('Tree'),
      { children: [{ children: [] }] },
      { children: [{ children: [{ name: 1 }] }] },
    ],
    ['a discriminator', pets, { kind: 'Dog' }, { kind: 'Bird' }],
    [
      'a mapping',
      { ...pets, discriminator: { propertyName: 'kind', mapping: { dog: ref('Dog').$ref } } },
      { kind: 'dog' },
      { kind: 'Dog' },
    ],
    ['int32', { ...whole, format: 'int32' }, 2 ** 31 - 1, 2 ** 31],
    ['uint8', { ...whole, format: 'uint8' }, 255, -1],
    ['an integer', whole, 2 ** 53 - 1, 2 ** 53],
    [
      'int64 as a string',
      { ...text, format: 'int64' },
      '9223372036854775807',
      '9223372036854775808',
    ],
    ['decimal', { ...text, format: 'decimal' }, '-1.50', '1,5'],
    ['date', { ...text, format: 'date' }, '2028-02-29', '2027-02-29'],
    ['email', { ...text, format: 'email' }, 'a@example.com', 'a'],
    ['byte', { ...text, format: 'byte' }, 'YQ==', 'YQ==\n!!!'],
    ['contentEncoding', { ...text, contentEncoding: 'base64' }, 'YQ==', 'Y'],
    ['a value of any type', { description: 'Anything', $id: 'urn:a' }, [{}], ['\0']],
  ])('is held to %s', (_, schema, good, bad) => {
    expect(check(schema, good).errors).toBeUndefined();
    expect(check(schema, bad).errors).toBeDefined();
  });

  test("with a discriminator gets one option's errors and defaults", () => {
    expect(check(pets, { kind: 'Cat' }).value).toEqual({ kind: 'Cat', lives: 9 });
    expect(check(pets, { kind: 'Cat', lives: '', bark: 1 }).errors).toEqual([
      { pointer: '/value/lives', detail: 'must be integer' },
    ]);
  });

  test('that is a patch gets defaults only in the items of an array', () => {
    const schema = object({ cat: ref('Cat'), cats: { type: 'array', items: ref('Cat') } });
    const { value } = check(schema, { cat: {}, cats: [{}] }, { isPatch: true });
    expect(value).toEqual({ cat: {}, cats: [{ lives: 9 }] });
  });

  test('loses a readOnly field, whose default does not take its place', () => {
    const id = { ...whole, readOnly: true, default: 1 };
    const items = { allOf: [object({ id, a: text }), { required: ['id'] }] };
    expect(check({ type: 'array', items }, [{ id: 5, a: '' }, {}])).toEqual({
      value: [{ a: '' }, {}],
    });
  });

  test('whose check would double with each level is refused', () => {
    const nested = (depth) => (depth === 0 ? {} : { next: nested(depth - 1) });
    expect(check(ref('Twice'), nested(4)).errors).toBeUndefined();
    expect(check(ref('Twice'), nested(30)).errors[0].detail).toBe('nests too deep for its schema');
  });

  test('keeps every number that JSON.parse reads exactly, and all text', () => {
    const json =
      '[0.12345678901234567890,9007199254740992,123450000000000000000,"\\" 9007199254740993"]';
    expect(parseJson(json)).toEqual(JSON.parse(json));
    expect(parseJson('[1, -9007199254740993]')).toEqual([1, -Infinity]);
    expect(() => parseJson('[09007199254740993]')).toThrow(SyntaxError);
  });
});

describe('an answer', () => {
  const secret = { ...text, writeOnly: true };
  const dog = { kind: 'Dog', bark: 'wuff' };
  test.each([
    ['only listed fields', object({ a: whole }), { a: 1, b: 2 }, { a: 1 }],
    ['all of a free-form object', { type: 'object' }, { a: { b: 1 } }, { a: { b: 1 } }],
    [
      'a map',
      { type: 'object', additionalProperties: ref('Tree') },
      { a: { name: 'n', b: 1 } },
      { a: { name: 'n' } },
    ],
    [
      'no writeOnly field of an open object',
      object({ secret }, { additionalProperties: true, required: ['secret'] }),
      { secret: 's', b: 1 },
      { b: 1 },
    ],
    [
      'no field that a later allOf makes writeOnly',
      { allOf: [object({ a: text }), object({ a: { writeOnly: true } })] },
      { a: 's' },
      {},
    ],
    ['the fields of its own option', pets, { ...dog, lives: 1, chip: 's' }, dog],
    [
      'the option that its types fit',
      { oneOf: [object({ a: whole }), object({ b: whole })] },
      { a: null, b: 1 },
      { b: 1 },
    ],
    [
      'the fields of then or else',
      JSON.parse(
        '{"type":"array","items":{"if":{"properties":{"a":{"const":1}}},"then":{"properties":{"b":{}}},"else":{"properties":{"c":{}}}}}',
      ),
      [
        { a: 1, b: 1, c: 1 },
        { a: 2, b: 1, c: 1 },
      ],
      [{ b: 1 }, { c: 1 }],
    ],
    ['null for an option', { oneOf: [ref('Cat'), { type: 'null' }] }, null, null],
    [
      'a tuple',
      { type: 'array', prefixItems: [text, object({ a: whole })] },
      ['a', { a: 1, b: 1 }],
      ['a', { a: 1 }],
    ],
    [
      'fields that match a pattern',
      { type: 'object', patternProperties: { '^x\\-': whole } },
      { 'x-a': 1, b: 1 },
      { 'x-a': 1 },
    ],
    [
      'a tree',
      ref('Tree'),
      { children: [{ b: 1, children: [{ name: 'n', b: 1 }] }] },
      { children: [{ children: [{ name: 'n' }] }] },
    ],
  ])('has %s', (_, schema, value, expected) => {
    expect(JSON.parse(serializerFor(resolved(schema))(value))).toEqual(expected);
  });
});

describe('a contract is refused', () => {
  const parameter = (fields) => ({
    parameters: [{ name: 'p', in: 'query', schema: text, ...fields }],
  });
  const content = (types) => ({ requestBody: { content: types } });
  const json = { 'application/json': { schema: object({ a: text }) } };
  const form = (encoding) =>
    content({ 'multipart/form-data': { schema: object({ a: text }), encoding } });
  test.each([
    ['type: [string, "null"]', body({ ...text, nullable: true })],
    ['exclusiveMinimum: 0', body({ minimum: 0, exclusiveMinimum: true })],
    ['Did you mean maxLength?', body(object({ a: { maxlength: 1 } }))],
    ['x-widget', body({ widget: 'slider' })],
    ['required must be a list of names', body(object({ a: { required: true } }))],
    ['"null" in quotes', body({ type: ['string', null] })],
    ['Use prefixItems', body({ items: [text] })],
    ['dependentRequired', body({ dependencies: {} })],
    ['Use $ref', body({ $dynamicRef: '#a' })],
    ['parse the text', body({ contentSchema: {} })],
    ['base64 or base64url', body({ contentEncoding: 'base32' })],
    ['the format phone', body({ format: 'phone' })],
    ["JavaScript's syntax", body({ pattern: '\\Aa\\Z' })],
    ['both readOnly and writeOnly', body({ readOnly: true, writeOnly: true })],
    ['is defined by itself', body(ref('Loop'))],
    ['list them in a oneOf', body(object({ pet: ref('Base') }))],
    ['Give its kind a const', body({ ...pets, oneOf: [object({})] })],
    ['no parameter in cookie', parameter({ in: 'cookie' })],
    ['the style matrix', parameter({ in: 'path', style: 'matrix' }), { path: '/{p}' }],
    ['Use style: deepObject', parameter({ explode: false, schema: object({ a: text }) })],
    ['content: application/json', parameter({ schema: { type: 'array', items: ref('Tree') } })],
    ['For plain text', parameter({ schema: undefined, content: { 'text/plain': {} } })],
    ['has no {p}', parameter({ in: 'path' })],
    ['needs the parameter { name: p', {}, { path: '/{p}' }],
    ['use no *', {}, { path: '/files/*' }],
    [
      'A push carries no header',
      { ...parameter({ in: 'header', required: true }), 'x-offline': { kind: 'set' } },
    ],
    [
      'which is writeOnly',
      {
        'x-list': { filter: ['chip'] },
        responses: {
          200: {
            content: {
              'application/json': {
                schema: object({ items: { type: 'array', items: ref('Dog') } }),
              },
            },
          },
        },
      },
      { method: 'get' },
    ],
    ['A GET has no body', body(text), { method: 'get' }],
    ['Give both the same schema', content({ ...json, 'application/a+json': { schema: text } })],
    ['text/csv differs', content({ ...json, 'text/csv': {} })],
    ['parse it in the handler', body(ref('Tree'), 'application/xml')],
    ['has no field b', form({ b: {} })],
    ['the headers of a part', form({ a: { headers: {} } })],
    ['needs a response for success', { responses: { 404: {} } }],
    ['A 204 has no body', { responses: { 204: { content: json } } }],
  ])('with the advice %j', (advice, fields, place) => {
    const read = () => operationWith(fields, place);
    expect(read).toThrow(ContractError);
    expect(read).toThrow(advice);
  });
});

test('generate refuses a default that its own schema does not allow', () => {
  const compile = (value) => {
    const schema = object({ size: { ...whole, minimum: 1, default: value } });
    const post = { operationId: 'a', responses: { 204: {} }, ...body(schema) };
    compileContract({ paths: { '/a': { post } } });
  };
  expect(() => compile(1)).not.toThrow();
  expect(() => compile(0)).toThrow('The default must be >= 1');
  expect(() => compile(null)).toThrow('The default must be integer');
});
