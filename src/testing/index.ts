import type { FastifyInstance } from 'fastify';
import type { ApiTypes, Contract } from '../client/offline/index.js';
import {
  type Api,
  basePathOf,
  createServer,
  type Environment,
  readSettings,
} from '../server/app/cli-entry.js';
import { createEmbedded, createOnPostgres, runSql } from './database.js';
import type { TestDevice } from './device.js';
import { addTenant, type TestTenant } from './tenant.js';

export type { DeviceOptions, TestDevice } from './device.js';
export type { TestTenant, TestUser } from './tenant.js';

export interface TestServerOptions {
  /** Settings, for the server and for an API that is a function. `process.env` is not used. */
  env?: Environment;
  /** A PostgreSQL in which to create a database. The default is `PAWL_TEST_DATABASE_URL`, or else the embedded engine. */
  databaseUrl?: string;
  /** Statements to run before the migrations, such as the `create table` of an adopted table. */
  setUpSql?: readonly string[];
}

export interface TestServer<Types extends ApiTypes> extends AsyncDisposable {
  url: string;
  app: FastifyInstance;
  /** A new tenant sees nothing of the others, so a test that has its own needs no clean-up. */
  addTenant(): Promise<TestTenant<Types>>;
  /** Closes the devices and the server, and deletes the database. */
  close(): Promise<void>;
}

const defaults = { PAWL_RATE_LIMIT: 'off', PAWL_LOG_ERROR_TEXT: 'on', PAWL_STOP_SECONDS: '1' };

/** Serves an API on a free port of 127.0.0.1, with a new database. `contract` is from `generated/contract.ts`. */
export async function startTestServer<Types extends ApiTypes>(
  api: Api | ((env: Environment) => Api | Promise<Api>),
  contract: Contract<Types>,
  options: TestServerOptions = {},
): Promise<TestServer<Types>> {
  const { databaseUrl = process.env.PAWL_TEST_DATABASE_URL, setUpSql } = options;
  // Undoes the steps so far if a later one fails.
  await using steps = new AsyncDisposableStack();

  const database = await (databaseUrl ? createOnPostgres(databaseUrl) : createEmbedded());
  steps.defer(database.drop);
  const env = { ...defaults, ...options.env, DATABASE_DIRECT_URL: '', ...database.env };
  if (setUpSql) await runSql(env, setUpSql);

  const served = typeof api === 'function' ? await api(env) : api;
  const app = await createServer(served, readSettings(env));
  steps.defer(() => app.close());
  const baseUrl = (await app.listen({ host: '127.0.0.1', port: 0 })) + basePathOf(served.contract);

  const devices = new Set<TestDevice<Types>>();
  steps.defer(async () => {
    for (const device of devices) await device.close();
  });

  const started = steps.move();
  const close = () => started.disposeAsync();
  return {
    url: baseUrl,
    app,
    addTenant: () => addTenant({ kernel: app.pawl, baseUrl, contract, devices }),
    close,
    [Symbol.asyncDispose]: close,
  };
}
