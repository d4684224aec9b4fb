import { schemasIn } from '../../../protocol/checks/schema.js';
import { shapeOf } from '../../../protocol/checks/shape.js';
import { essenceOf, isJsonType, isXmlType, jsonType } from '../../contract/media-types.js';
import type { Operation } from '../../contract/operations.js';
import { schemaOf } from '../../contract/parameters.js';
import { SetupError } from '../../db/setup-error.js';

const isText = (type: string) =>
  /^text\/|[/+]yaml$/.test(essenceOf(type)) || isJsonType(type) || isXmlType(type);

/** The media type in which a tool sends its body. */
export function bodyTypeOf({ body }: Operation): string | undefined {
  if (body?.json) return body.types.find((type) => type === jsonType);
  return body?.types.find(isText)?.replace('text/*', 'text/plain');
}

/** Where a create takes the id of its new record: a field of the body, or a parameter. */
export function newIdOf(operation: Operation): { in: string; name: string } | undefined {
  if (operation.newIdField) return { in: 'body', name: operation.newIdField };
  return operation.parameters.find(({ schema }) => schema?.['x-new-id']);
}

export const isCreate = ({ method, successes }: Operation) =>
  method === 'post' && successes.some(({ status }) => status === 201);

/** A repeat would make a second record. A required `id` of the team's own design prevents that too. */
function mayDuplicate(operation: Operation): boolean {
  const shape = shapeOf(operation.body?.json);
  const hasOwnId = shape.required.includes('id') && !shape.member('id')?.is('readOnly');
  return isCreate(operation) && !operation.guarded && !hasOwnId && !newIdOf(operation);
}

function handlesSecret({ parameters, body, successes }: Operation): boolean {
  const inText = [...parameters, ...successes.flatMap(({ headers }) => headers)].map(schemaOf);
  const roots = [...inText, body?.json, ...successes.map(({ json }) => json)];
  return schemasIn(roots).some(({ format }) => format === 'password');
}

/** Why an operation cannot be a tool, whatever its contract says. */
function obstacle(operation: Operation): string | undefined {
  const types = operation.successes.flatMap(({ type }) => type ?? []);
  if (types.includes('text/event-stream')) return 'it is an event stream';
  if (!types.every(isText)) return 'its answer is not text or JSON';
  if (operation.body && !bodyTypeOf(operation)) return 'its body is not text or JSON';
  return undefined;
}

/** Why an operation is no tool unless it has `x-mcp: true`. */
function doubt(operation: Operation): string | undefined {
  const { builtIn, requires } = operation;
  // So that a new operation of the kernel cannot hand out a credential by oversight.
  if (builtIn) return 'it is not meant for agents';
  if (handlesSecret(operation)) return 'it handles a secret';
  if (operation.public) return 'it takes no token, as a sign-in does';
  if (requires.includes('sign-in')) return "it needs the user's own sign-in";
  if (mayDuplicate(operation)) return 'it takes no id, so a repeat would create a second record';
  return undefined;
}

/** Undefined for an operation that is a tool. */
export function whyNoTool(operation: Operation): string | undefined {
  if (operation.mcp === false) return 'the contract leaves it out';
  return obstacle(operation) ?? (operation.mcp ? undefined : doubt(operation));
}

export function checkSelection(operations: readonly Operation[]): void {
  for (const operation of operations) {
    const reason = operation.mcp && obstacle(operation);
    if (reason)
      throw new SetupError(`${operation.id} cannot be an MCP tool: ${reason}. Remove its x-mcp.`);
  }
}
