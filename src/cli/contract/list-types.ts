import ts from 'typescript';
import type { Schema } from '../../server/app/cli-entry.js';

const anyOf = (values: unknown[]) => values.map((value) => JSON.stringify(value)).join(' | ');

function typeText({ 'x-one-or-many': oneOrMany, 'x-sort-fields': fields, items }: Schema) {
  if (oneOrMany && items) {
    const one = items.enum ? anyOf(items.enum) : items.type === 'integer' ? 'number' : items.type;
    return `${one} | Array<${one}>`;
  }
  // Only the first key is checked: all sequences of keys would be too many for the compiler.
  return Array.isArray(fields) && `\`\${"" | "-"}\${${anyOf(fields)}}\${"" | \`,\${string}\`}\``;
}

/** The types of an `x-list`'s parameters, which say more than their JSON Schemas can. */
export function listParameterType(schema: object): ts.TypeNode | undefined {
  const text = typeText(schema as Schema);
  return text ? ts.factory.createTypeReferenceNode(text) : undefined;
}
