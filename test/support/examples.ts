import { expect } from 'vitest';
import { examplesIn, urlOf } from '../../scripts/support/examples.js';
import { shippedApi } from '../../src/api.js';
import { operationsOf } from '../../src/server/contract/operations.js';

export const { contract } = shippedApi({});
export const operations = operationsOf(contract);
export const named = (id) => operations.find((operation) => operation.id === id);

export function requestOf(operation, unique) {
  const [type, { example } = {}] =
    Object.entries(
      contract.paths[operation.path][operation.method].requestBody?.content ?? {},
    )[0] ?? [];
  const text = typeof example === 'object' ? JSON.stringify(example) : example;
  return {
    url: urlOf(operation),
    // An email is unique on the server, and each example runs in a tenant of its own.
    body: text?.replace('@example.com', `+${unique}@example.com`),
    options: { type, headers: examplesIn(operation, 'header') },
  };
}

/** Sends a request of an operation. A stream is read up to its first event. */
export async function send(caller, operation, { url, body, options }) {
  if (operation.success.type === 'text/event-stream') {
    const stream = await caller.events(url);
    if (stream.status === 200) {
      await stream.until({ correlationId: expect.any(String) }).finally(stream.close);
      return stream;
    }
  }
  return caller.call(operation.method, url, body, options);
}

export const runExample = (caller, operation, unique) =>
  send(caller, operation, requestOf(operation, unique));

/** The kernel's own records have no samples: an example that names one follows the example that creates it. */
const createsFor = (operation) =>
  operations.filter(
    ({ id, builtIn, body }) =>
      builtIn &&
      id !== operation.id &&
      body?.example?.id &&
      JSON.stringify(requestOf(operation, '')).includes(body.example.id),
  );

/** Stores, in the owner's tenant, the records that the examples of these operations name. */
export async function storeExamples(owner, wanted, unique) {
  if (wanted.some(({ builtIn, path }) => !builtIn || /^\/(review-items|records)/.test(path)))
    await owner.post('/sample-data');
  for (const create of new Set(wanted.flatMap(createsFor))) await runExample(owner, create, unique);
}
