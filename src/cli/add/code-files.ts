import { isKeyword } from './names.js';
import { type Field, isRequired, type Resource } from './resource.js';

/** The names that a resource's code exports. */
export interface Exports {
  kind: string;
  table: string;
  handlers: string;
}

/** What the handlers' file imports, and calls its parameters. */
const usedNames =
  `defineKind increment list mergePatch read write operations pgTable params body blank`.split(' ');

const isFree = (name: string) => !isKeyword(name) && !usedNames.includes(name);

/** `taken` are the names that index.ts and tables.ts already use. */
export function exportsOf({ one, many }: Resource, taken: ReadonlySet<string>): Exports {
  const unused = (name: string): string =>
    isFree(name) && !taken.has(name)
      ? name
      : unused(`own${name.replace(/^./, (first) => first.toUpperCase())}`);
  return {
    kind: unused(many.camel),
    table: unused(`${many.camel}Table`),
    handlers: unused(`${one.camel}Handlers`),
  };
}

const lines = (texts: readonly string[], indent: number) =>
  texts.map((text) => `${' '.repeat(indent)}${text},`).join('\n');

function columnOf({ name, column: [builder, options], optional }: Field): string {
  const call = `${builder}('${name.snake}'${options ? `, ${options}` : ''})`;
  return `${name.camel}: ${call}${optional ? '' : '.notNull()'}`;
}

export function tableFile({ many, fields }: Resource, { table }: Exports): string {
  const indexes = fields
    .filter(({ refersTo }) => refersTo)
    .map(({ name }) => `index('${many.snake}_by_${name.snake}').on(t.${name.camel}, t.ordinal)`);
  const builders = new Set(['pgTable', ...fields.map(({ column: [builder] }) => builder)]);
  if (indexes.length > 0) builders.add('index');
  const instant = builders.delete('instant') ? 'instant, ' : '';
  const keys = `[\n${lines(['...recordKeys(t)', ...indexes], 4)}\n  ]`;
  return `import { ${[...builders].sort().join(', ')} } from 'drizzle-orm/pg-core';
import { ${instant}recordColumns, recordKeys, versionColumn } from 'pawl/server';

export const ${table} = pgTable(
  '${many.snake}',
  {
    ...recordColumns(),
    version: versionColumn(),
${lines(fields.map(columnOf), 4)}
  },
  (t) => ${indexes.length > 0 ? keys : 'recordKeys(t)'},
);
`;
}

function initialValue(field: Field): string {
  const fallback = isRequired(field) ? '' : ` ?? ${field.optional ? 'null' : 'false'}`;
  return `${field.name.camel}: body.${field.name.camel}${fallback}`;
}

export function handlersFile({ one, many, file, fields }: Resource, names: Exports): string {
  const { kind, table, handlers } = names;
  const record = isFree(one.camel) ? one.camel : 'record';
  const id = `params.${one.camel}Id`;
  return `import { defineKind, type Handlers, increment, list, mergePatch, read, write } from 'pawl/server';
import type { operations } from './generated/schema.js';
import { ${table} } from './${file}.table.js';

export const ${kind} = defineKind({
  name: '${many.camel}',
  table: ${table},
  // A response has only the fields that its schema lists.
  present: (${record}) => ${record},
});

export const ${handlers} = {
  list${many.pascal}: list({ of: ${kind} }),

  get${one.pascal}: read({ record: ({ params }) => ${kind}.read(${id}) }),

  create${one.pascal}: write({
    locks: ({ body }) => ${kind}.create(body.id),
    apply: ({ body }, blank) => ({
${lines(['...blank', ...fields.map(initialValue)], 6)}
    }),
  }),

  update${one.pascal}: write({
    locks: ({ params }) => ${kind}.byId(${id}),
    apply: ({ body }, ${record}) => increment(mergePatch(${record}, body)),
  }),

  delete${one.pascal}: write({
    locks: ({ params }) => ${kind}.byId(${id}),
    apply: () => null,
  }),
} satisfies Handlers<operations>;
`;
}
