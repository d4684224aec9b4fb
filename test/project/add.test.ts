import { expect, test } from 'vitest';
import { parseResource } from '../../src/cli/add/resource.js';
import { withIncluded } from '../../src/cli/add/root-contract.js';
import { withResource } from '../../src/cli/add/source-code.js';

const parse = (line, options) => {
  const [name, ...fields] = line.split(' ');
  return parseResource(name, fields, { kinds: ['people'], ...options });
};

test.each([
  ['person', 'Person', 'people'],
  ['categories', 'Category', 'categories'],
  ['status', 'Status', 'statuses'],
  ['WorkOrder', 'WorkOrder', 'work-orders'],
  ['ip_address', 'IpAddress', 'ip-addresses'],
  ['sheep', 'Sheep', 'sheep'],
])('%s is a %s, under /%s', (name, pascal, kebab) => {
  expect(parse(`${name} a:text`)).toMatchObject({ one: { pascal }, many: { kebab } });
});

test("a resource's files do not take the names of the project's", () => {
  expect(parse('table seats:integer')).toMatchObject({
    file: 'own-tables',
    many: { kebab: 'tables' },
  });
});

test('a plural that is given leaves the name as it is', () => {
  expect(parse('canvas a:text', { plural: 'canvases' })).toMatchObject({
    one: { camel: 'canvas' },
    many: { camel: 'canvases' },
  });
});

test.each([
  ['../pet a:text', 'cannot name a resource'],
  ['café a:text', 'cannot name a resource'],
  [`${'a'.repeat(30)} a:text`, 'too long'],
  ['pet 2nd:text', 'cannot name a field'],
  ['pet name', 'Write NAME:TYPE'],
  ['pet name:string', 'The types are text,'],
  ['pet name:constructor', 'unknown type'],
  ['pet kind:enum', 'list the values'],
  ["pet kind:enum=a,b'c", 'list the values'],
  ['pet created_at:instant', 'Pawl gives every record'],
  ['pet xmin:integer', 'reserved by PostgreSQL'],
  ['pet constructor:text', 'every JavaScript object'],
  ['pet person:ref personId:text', 'given twice'],
  ['pet vet:ref', 'no resource "vet"'],
  ['pet mother:ref=pet', 'needs :optional'],
])('pawl add %s is refused', (line, message) => {
  expect(() => parse(line)).toThrow(message);
});

test("the root contract keeps its comments and layout, and a role's earlier permissions", () => {
  const own = `# Ours
info:   { title: Pets }
x-include:
  - vets.yaml # First
x-roles:
  vet: [member, treat]

# Last
paths: {}
`;
  expect(withIncluded(own, parse('pet a:text', { writers: 'vet,admin,keeper' }))).toBe(`# Ours
info:   { title: Pets }
x-include:
  - vets.yaml # First
  - pets.yaml
x-roles:
  vet: [member, treat, pets:write]
  keeper: [member, pets:write]

# Last
paths: {}

x-permissions:
  pets:write: Create, edit and delete pets
`);
});

test('a resource joins the module that has the migrations, in the style of its lists', () => {
  const names = { kind: 'pets', handlers: 'petHandlers' };
  const own = `import { defineModule } from 'pawl/server';
const other = defineModule({ migrations: new URL('other/migrations'), kinds: [], handlers: {} });
const main = defineModule({
  migrations: new URL('./migrations', import.meta.url),
  kinds: [
    vets,
  ],
  handlers: vetHandlers,
});`;
  expect(withResource(own, './pets.js', names)).toBe(
    own
      .replace(';', ";\nimport { petHandlers, pets } from './pets.js';")
      .replace('vets,', 'vets,\n    pets,')
      .replace('vetHandlers', '{ ...vetHandlers, ...petHandlers }'),
  );
  expect(() => withResource('export default {};', './pets.js', names)).toThrow('no module');
});
