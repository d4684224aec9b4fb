import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, createClient } from '../client/index.js';
import type { ApiTypes, Contract } from '../client/offline/index.js';
import { mintId } from '../protocol/index.js';
import {
  type Context,
  checkRole,
  credentials,
  type Kernel,
  mintToken,
  newCredential,
  newTenant,
  newUser,
  type Role,
  rowsOf,
  systemActor,
  tenants,
  users,
} from '../server/app/cli-entry.js';
import { type DeviceOptions, startDevice, type TestDevice } from './device.js';

/** The online client of a signed-in user. */
export type TestUser<Types extends ApiTypes> = Client<Types['paths']> & {
  id: string;
  token: string;
  /** A signed-in device of this user, with its replicas filled. */
  addDevice(options?: DeviceOptions<Types>): Promise<TestDevice<Types>>;
};

export interface TestTenant<Types extends ApiTypes> {
  id: string;
  owner: TestUser<Types>;
  /** Reads and writes as the system, as a job does. */
  context: Context;
  /** The default role is `member`. */
  addUser(role?: Role): Promise<TestUser<Types>>;
  /** Waits for this tenant's jobs and their retries, but not for a job that is delayed by `runAt`. */
  waitForJobs(options?: { timeoutMs?: number }): Promise<void>;
}

export interface RunningServer<Types extends ApiTypes> {
  kernel: Kernel;
  baseUrl: string;
  contract: Contract<Types>;
  /** Closed with the server. */
  devices: Set<TestDevice<Types>>;
}

/** The user has no password, because hashing one is slow by design. */
async function addUser<Types extends ApiTypes>(
  { kernel, baseUrl, contract, devices }: RunningServer<Types>,
  context: Context,
  role: Role,
): Promise<TestUser<Types>> {
  checkRole(kernel.store.roles, role);
  const [id, token] = [mintId(), mintToken()];
  await context.write({
    name: 'createUser',
    locks: { user: users.create(id), session: credentials.create() },
    apply: ({ user, session }) => ({
      user: newUser(user, { email: `${id}@example.com`, name: null, role, passwordHash: null }),
      session: newCredential(session, token, { userId: id, type: 'session' }),
    }),
  });
  async function addDevice(options: DeviceOptions<Types> = {}) {
    const device = await startDevice({ baseUrl, contract }, token, options);
    devices.add(device);
    return device;
  }
  const options = { baseUrl, token, kernelPrefix: contract.kernelPrefix };
  const client = createClient<Types['paths']>(
    options as Parameters<typeof createClient<Types['paths']>>[0],
  );
  return Object.assign(client, { id, token, addDevice });
}

async function waitForJobs({ store }: Kernel, tenantId: string, timeoutMs: number) {
  for (const endMs = performance.now() + timeoutMs; ; await sleep(20)) {
    const [job] = await rowsOf<[name: string, hasFailed: boolean]>(store.db, {
      text: `select name, last_error is not null from pawl.jobs
        where tenant_id = $1 and (attempts > 0 or run_at <= clock_timestamp() + interval '1 ms')
        order by last_error limit 1`,
      values: [tenantId],
    });
    if (!job) return;
    if (performance.now() < endMs) continue;
    const cause = job[1] ? ' It has failed, and the log above says why.' : '';
    throw new Error(`The job ${job[0]} has not finished in ${timeoutMs} ms.${cause}`);
  }
}

export async function addTenant<Types extends ApiTypes>(
  server: RunningServer<Types>,
): Promise<TestTenant<Types>> {
  const id = mintId();
  const context = server.kernel.contextOf(systemActor(id));
  await context.write({
    name: 'createTenant',
    locks: tenants.create(id),
    apply: (blank) => newTenant(blank, 'Test'),
  });
  return {
    id,
    context,
    owner: await addUser(server, context, 'owner'),
    addUser: (role = 'member') => addUser(server, context, role),
    waitForJobs: ({ timeoutMs = 10_000 } = {}) => waitForJobs(server.kernel, id, timeoutMs),
  };
}
