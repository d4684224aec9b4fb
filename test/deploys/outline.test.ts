import { expect, test } from 'vitest';
import { rowOutlineOf } from '../../src/cli/contract/row-outline.js';
import { fitsOutline } from '../../src/protocol/index.js';
import { rowShapeOf } from '../../src/server/contract/row-shape.js';

const object = (properties, required = Object.keys(properties)) => ({
  type: 'object',
  properties,
  required,
});
const text = { type: 'string' };
const tree = object({ name: text });
tree.properties.children = { type: 'array', items: tree };
const variant = (kind, field) => object({ kind: { const: kind }, [field]: text });

test.each([
  [
    'a required field',
    object({ a: text }),
    [{ a: '' }, { a: '', extra: [1] }],
    [{}, { a: null }, { a: 1 }, []],
  ],
  ['an optional field', object({ a: text }, []), [{}, { a: '' }], [{ a: 1 }]],
  ['null', { type: ['integer', 'null'] }, [null, 1], ['1']],
  ['an enum', { type: 'string', enum: ['a', 'b'] }, ['a'], ['c']],
  ['no limits', { type: 'string', maxLength: 1, format: 'uuid' }, ['long'], [1]],
  ['items', { type: 'array', items: object({ a: text }) }, [[], [{ a: '' }]], [[{}], {}]],
  ['a map', { type: 'object', additionalProperties: text }, [{ a: '' }], [{ a: 1 }]],
  ['allOf', { allOf: [object({ a: text }), object({ b: text })] }, [{ a: '', b: '' }], [{ a: '' }]],
  [
    'oneOf',
    { oneOf: [variant('x', 'a'), variant('y', 'b'), { type: 'null' }] },
    [{ kind: 'y', b: '' }, null],
    [{ kind: 'x', b: '' }],
  ],
  ['no writeOnly field', object({ a: { ...text, writeOnly: true } }), [{}], [null]],
  [
    'a tree, at its top',
    tree,
    [{ name: '', children: [{ name: '' }] }],
    [{ children: [] }, { name: '', children: [1] }],
  ],
])('an outline knows %s', (_, schema, fitting, others) => {
  const outline = JSON.parse(JSON.stringify(rowOutlineOf(schema)));
  expect([...fitting, ...others].filter((value) => fitsOutline(value, outline))).toEqual(fitting);
});

test('a shape changes with the schema and the version, and not with prose', () => {
  const shapeOf = (items, version) =>
    rowShapeOf({
      replica: { version },
      success: { json: object({ items: { type: 'array', items } }) },
    });
  const row = object({ description: text });
  expect(shapeOf({ ...row, description: 'A row.' })).toBe(shapeOf(row));
  expect(new Set([shapeOf(row), shapeOf(row, 2), shapeOf(object({})), shapeOf(tree)]).size).toBe(4);
});
