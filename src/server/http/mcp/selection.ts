import { markedFields, propertiesOf } from '../../contract/document.js';
import type { Operation } from '../../contract/operations.js';
import { SetupError } from '../../db/setup-error.js';

const isText = (type: string) => /^text\/|[/+](xml|json|yaml)$/.test(type);

/** The media type in which a tool sends its body. */
export const bodyTypeOf = ({ body }: Operation) =>
  body?.types.find((type) => (body.json ? /[/+]json$/.test(type) : isText(type)));

/** Where a create takes the id of its new record: a field of the body, or a parameter. */
export function newIdOf(operation: Operation): { in: string; name: string } | undefined {
  if (operation.newIdField) return { in: 'body', name: operation.newIdField };
  return operation.parameters.find(({ schema }) => schema?.['x-new-id']);
}

/** A repeat would make a second record. A required `id` of the team's own design prevents that too. */
function mayDuplicate(operation: Operation): boolean {
  const { method, success, guarded, body } = operation;
  const id = propertiesOf(body?.json).id;
  const hasOwnId = id && !id.readOnly && body?.json?.required?.includes('id');
  return (
    method === 'post' && success.status === 201 && !guarded && !hasOwnId && !newIdOf(operation)
  );
}

/** Why an operation cannot be a tool, whatever its contract says. */
function obstacle(operation: Operation): string | undefined {
  const { success, body } = operation;
  if (success.type === 'text/event-stream') return 'it is an event stream';
  if (success.type && !isText(success.type)) return 'its answer is not text or JSON';
  if (body && !bodyTypeOf(operation)) return 'its body is not text or JSON';
  return undefined;
}

/** Why an operation is no tool unless it has `x-mcp: true`. */
function doubt(operation: Operation): string | undefined {
  const { builtIn, requires, body, success } = operation;
  // So that a new operation of the kernel cannot hand out a credential by oversight.
  if (builtIn) return 'it is not meant for agents';
  const formats = [body?.json, success.json].flatMap((schema) => markedFields(schema, 'format'));
  if (formats.some(([, format]) => format === 'password')) return 'it handles a secret';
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
