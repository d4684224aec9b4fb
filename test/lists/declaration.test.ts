import { action, defineKind, list } from 'pawl/server';
import { expect, test } from 'vitest';
import { bindEndpoints } from '../../src/server/contract/endpoints.js';
import { operationsOf } from '../../src/server/contract/operations.js';
import { bindLists } from '../../src/server/features/lists/list.js';
import { handlers, specimensContract } from './specimens/api.js';
import { specimensTable } from './specimens/tables.js';

const declared = 'x-list: { filter: [legs], sort: [name] }';

async function bind(replacements, own = handlers) {
  const operations = operationsOf(await specimensContract(...replacements));
  const ours = operations.filter(({ builtIn }) => !builtIn);
  return bindLists(bindEndpoints(ours, [{ handlers: own }], () => {}));
}

test('the document has a parameter for each thing that x-list allows, and total in the answer', async () => {
  const shelf = operationsOf(await specimensContract()).find(({ id }) => id === 'listShelf');
  expect(shelf.parameters.map(({ name }) => name).join(' ')).toBe(
    'shelfId limit cursor sort total legs legs.gt legs.gte legs.lt legs.lte',
  );
  expect(shelf.success.json.properties.total).toMatchObject({ type: 'integer' });
});

test.each([
  ['x-list: { filter: [secret] }', /x-list.filter names "secret", which is no field of the list's/],
  ['x-list: { sort: [extra] }', /x-list.sort names "extra", which is not a string, a number/],
  ['x-list: { search: [legs] }', /x-list.search names "legs", which is not text/],
  ['x-list: { sort: name }', /x-list.sort must be a list of fields/],
  ['x-list: { filters: [name] }', /x-list has no field "filters"/],
  ['x-list: { sort: [shout] }', /listShelf: x-list names "shout", which is no column/],
])('%s is refused by name', async (list, message) => {
  await expect(bind([[declared, list]])).rejects.toThrow(message);
});

test('a field whose schema would order it otherwise than its column is refused', async () => {
  await expect(bind([[', format: decimal', '']])).rejects.toThrow(
    /"price", whose column of type numeric.* Give the field type: string with format: decimal/,
  );
});

test('a parameter that x-list gives cannot be declared by hand too', async () => {
  const own = '        - { name: legs, in: query, schema: { type: integer } }\n$&';
  await expect(bind([['        - { name: shelfId', own]])).rejects.toThrow(
    /listShelf: x-list gives the parameter "legs"/,
  );
});

test('x-list on an operation whose handler would ignore it is refused', async () => {
  await expect(bind([], { ...handlers, listShelf: action(async () => ({})) })).rejects.toThrow(
    /listShelf has x-list, so its handler must be a list/,
  );
});

test.each([
  ['name', (row) => ({ ...row, name: `…${row.name.slice(-4)}` })],
  ['name', (row) => ({ ...row, name: row.alive ? row.name : 'withheld' })],
  ['name', (row) => ({ ...row, name: row.label })],
  ['legs', (row) => ({ ...row, legs: row.legs / 2 })],
])('a field that is served otherwise than it is stored is refused: %s', async (field, present) => {
  const listShelf = list({ of: defineKind({ name: 'specimens', table: specimensTable, present }) });
  await expect(bind([], { ...handlers, listShelf })).rejects.toThrow(
    `listShelf: x-list names "${field}", but the present() of specimens changes its value`,
  );
});

test('a cursor parameter that is too short for a sorted list is refused', async () => {
  const own = '        - { name: cursor, in: query, schema: { type: string, maxLength: 100 } }\n$&';
  await expect(bind([['        - { name: shelfId', own]])).rejects.toThrow(/up to 8000 characters/);
});

test('a field that is written and served, but has no column, is refused', async () => {
  const field = '        hall: { type: string }\n';
  const create = `    post:
      operationId: addSpecimen
      requestBody: { content: { application/json: { schema: { properties: { hall: {} } } } } }
      responses: { "204": { description: Added } }
    get:
      operationId: listSpecimens`;
  const changes = [
    ['        name: { type: string }\n', `${field}$&`],
    ['    get:\n      operationId: listSpecimens', create],
  ];
  const bindWith = (present) =>
    bind(changes, {
      ...handlers,
      addSpecimen: action(async () => {}),
      listSpecimens: list({
        ...handlers.listSpecimens.is.spec,
        of: defineKind({ name: 'specimens', table: specimensTable, present }),
      }),
    });
  const { present } = handlers.listSpecimens.is.spec.of;
  await expect(bindWith((row) => ({ ...row, ...present(row) }))).rejects.toThrow(
    'serves "hall" at /specimens, but the table specimens has no such column',
  );
  expect((await bindWith((row) => ({ ...present(row), hall: 'Main' }))).size).toBe(2);
});
