import { afterAll, beforeAll } from 'vitest';
import { startServer } from '../support/server.js';
import { createMigratedDatabase } from '../support/templates.js';
import { simulatedApi } from './world.js';

/** A server for this file's tests, which a scenario can restart. */
export function useSimulatedServer() {
  const server = { restart: () => server.stop().then(() => start(server.database)) };
  const start = async (database) =>
    void Object.assign(server, await startServer({ database, api: simulatedApi }));
  beforeAll(async () => start(await createMigratedDatabase()));
  afterAll(() => server.stop().then(() => server.database.drop()));
  return server;
}
