import { createServer, readSettings, systemActor, users } from 'pawl/server';
import { v7 } from 'uuid';
import { afterAll, beforeAll, expect } from 'vitest';
import { shippedApi } from '../../src/api.js';
import { credentials, tenants } from '../../src/server/features/identity/kinds.js';
import { mintToken, newCredential } from '../../src/server/features/identity/tokens.js';
import { createCaller } from './caller.js';
import { conformanceTo } from './conformance.js';
import { createMigratedDatabase } from './templates.js';

/** A signed-in user without a password, because hashing one for every test would take minutes. */
async function addUser(server, tenantId, role, userId) {
  const token = mintToken();
  const { user } = await server.kernel.contextOf(systemActor(tenantId)).write({
    name: 'addUser',
    locks: {
      tenant: tenants.createOnce(tenantId),
      user: users.create(userId),
      session: credentials.create(),
    },
    apply: ({ tenant, user, session }) => ({
      tenant: tenant && { ...tenant, name: 'Test', offlineLimitHours: 24 },
      user: {
        ...user,
        email: `${user.id}@example.com`,
        name: null,
        role,
        passwordHash: null,
        disabled: false,
      },
      session: newCredential(session, token, { userId: user.id, type: 'session' }),
    }),
  });
  const colleague = (role = 'member') => addUser(server, tenantId, role);
  return createCaller(server, token, { tenantId, userId: user.id, colleague });
}

/** A new session for a user whose last one has ended. */
export async function signInAgain(server, { tenantId, userId }) {
  const token = mintToken();
  await server.kernel.contextOf(systemActor(tenantId)).write({
    name: 'signInAgain',
    locks: credentials.create(),
    apply: (blank) => newCredential(blank, token, { userId, type: 'session' }),
  });
  return createCaller(server, token, { tenantId, userId });
}

/** Runs a server in this process, on a database of its own unless it is given one. `extend` adds routes. */
export async function startServer({ env = {}, api = shippedApi, database, extend } = {}) {
  const settings = { PAWL_SIGNUP: 'open', PAWL_RATE_LIMIT: 'off', ...database?.env, ...env };
  const served = await api(settings);
  const own = database ? undefined : await createMigratedDatabase(served);
  const app = await createServer(served, readSettings({ ...own?.env, ...settings }));
  if (own)
    expect(app.pawl.endedAccess(), 'a copy of a template counts as restored').toBeUndefined();
  await extend?.(app);
  const server = {
    app,
    kernel: app.pawl,
    database: database ?? own,
    url: await app.listen({ host: '127.0.0.1', port: Number(env.PORT ?? 0) }),
    conforms: conformanceTo(served.contract),
    /** The owner of a new tenant. `owner.colleague(role)` adds a user to it. */
    tenant: ({ tenantId = v7(), userId } = {}) => addUser(server, tenantId, 'owner', userId),
    as: (token) => createCaller(server, token),
    /** Plain SQL as the server's own login, which is a superuser in tests. */
    sql: async (text, ...values) =>
      (await app.pawl.store.db.batch([{ text, values, once: true, named: true }]))[0],
    async stop() {
      const closed = app.close();
      app.server.closeAllConnections();
      await closed;
      await own?.drop();
    },
  };
  return server;
}

/** A server for all tests of a file. `options` may be a function, for what other hooks set up. */
export function useServer(options = {}) {
  const server = {};
  beforeAll(async () => {
    Object.assign(
      server,
      await startServer(typeof options === 'function' ? await options() : options),
    );
  });
  afterAll(() => server.stop?.());
  return server;
}
