import { write } from 'pawl/server';
import { expect, onTestFinished } from 'vitest';
import { shippedApi } from '../../src/api.js';
import { startServer } from '../support/server.js';

/** A server for this test alone. */
export async function startOwn(options) {
  const server = await startServer(options);
  onTestFinished(server.stop);
  return server;
}

/** The shipped API, with more steps in `createList` and more jobs. */
export const withListSteps =
  (steps, jobs = []) =>
  (env) => {
    const { contract, modules } = shippedApi(env);
    const changed = ({ handlers, ...module }) => ({
      ...module,
      jobs: [...(module.jobs ?? []), ...jobs],
      handlers: { ...handlers, createList: write({ ...handlers.createList.is.spec, ...steps }) },
    });
    return { contract, modules: modules.map((m) => (m.handlers.createList ? changed(m) : m)) };
  };

/** An API in which the create of a list named "held" waits for `release()`. */
export function holdable() {
  let count = 0;
  const { promise: released, resolve: release } = Promise.withResolvers();
  const api = withListSteps({
    prepareWhen: ({ body }) => body.name === 'held',
    prepare() {
      count++;
      return released;
    },
  });
  const until = (wanted) => expect.poll(() => count, { timeout: 15_000 }).toBe(wanted);
  return { api, release, until };
}
