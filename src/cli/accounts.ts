import { randomUUID } from 'node:crypto';
import { NIL } from 'uuid';
import {
  checkRole,
  createFirstOwner,
  createTenant,
  deleteTenant,
  disableAccessOf,
  eraseUser,
  forgiveAttempts,
  hashPassword,
  type Kernel,
  mintPassword,
  newUser,
  type Role,
  resetPassword as resetPasswordTo,
  rowsOf,
  SetupError,
  setEmail,
  systemActor,
  type User,
  users,
} from '../server/app/cli-entry.js';

type Listed = Pick<User, 'id' | 'email' | 'name' | 'role' | 'disabled'> & { tenantId: string };

/** These look across tenants, so they run as the server's own login. */
const select = <T>({ store }: Kernel, text: string, ...values: unknown[]) =>
  rowsOf<T>(store.db, { text, values, named: true, once: true });

const usersWhere = (kernel: Kernel, condition: string, ...values: unknown[]) =>
  select<Listed>(
    kernel,
    `select id, tenant_id as "tenantId", email, name, role, disabled from pawl.users where ${condition} order by ordinal`,
    ...values,
  );

export const listTenants = (kernel: Kernel) =>
  select<{ id: string; name: string }>(
    kernel,
    'select id, name from pawl.tenants order by ordinal',
  );

/** By id or name. Without either, the only one. */
async function findTenant(kernel: Kernel, wanted: string | undefined): Promise<string> {
  const [tenant, second] = (await listTenants(kernel)).filter(
    ({ id, name }) => wanted === undefined || id === wanted.toLowerCase() || name === wanted,
  );
  if (second)
    throw new SetupError('Several tenants fit. Give --tenant an id from: pawl list-tenants');
  if (tenant) return tenant.id;
  throw new SetupError(
    wanted
      ? `No tenant has the id or name ${wanted}.`
      : 'There is no tenant yet. Run: pawl create-tenant',
  );
}

async function findUser(kernel: Kernel, wanted: string) {
  const [user, second] = await usersWhere(
    kernel,
    'email = $1 or id::text = $1',
    wanted.toLowerCase(),
  );
  if (second)
    throw new SetupError(`Users of several tenants have the id ${wanted}. Give an email.`);
  if (!user) throw new SetupError(`No user has the email or id ${wanted}.`);
  return { ...user, context: kernel.contextOf(systemActor(user.tenantId)) };
}

export const listUsers = async (kernel: Kernel, tenant?: string) =>
  tenant
    ? usersWhere(kernel, 'tenant_id = $1', await findTenant(kernel, tenant))
    : usersWhere(kernel, 'true');

export async function addTenant(kernel: Kernel, tenantName: string, email: string) {
  const first = await createFirstOwner(kernel, email, tenantName);
  if (first) return { id: first.actor.tenantId, password: first.password };
  const password = mintPassword();
  const { actor } = await createTenant(kernel.contextOf(systemActor(NIL)), {
    tenantName,
    email,
    password,
  });
  return { id: actor.tenantId, password };
}

export async function addUser(
  kernel: Kernel,
  email: string,
  { tenant, role, name }: { tenant?: string; role: Role; name?: string },
) {
  checkRole(kernel.store.roles, role);
  const context = kernel.contextOf(systemActor(await findTenant(kernel, tenant)));
  const password = mintPassword();
  const passwordHash = await hashPassword(password, context.actor.tenantId);
  const { id } = await context.write({
    name: 'createUser',
    locks: users.create(),
    apply: (blank) => newUser(blank, { email, name: name ?? null, role, passwordHash }),
  });
  return { id, password };
}

export async function changeUser(
  kernel: Kernel,
  wanted: string,
  change: { role: Role } | { disabled: boolean },
) {
  if ('role' in change) checkRole(kernel.store.roles, change.role);
  const { id, email, context } = await findUser(kernel, wanted);
  if ('role' in change && !email)
    throw new SetupError("This user's role comes from your identity provider. Change it there.");
  await context.write({
    name: 'updateUser',
    locks: users.byId(id),
    query: 'disabled' in change && change.disabled ? (_, db) => disableAccessOf(id, db) : undefined,
    apply: (user) => ({ ...user, ...change }),
  });
}

/** Gives the new password. */
export async function resetPassword(kernel: Kernel, wanted: string): Promise<string> {
  const { id, email, context } = await findUser(kernel, wanted);
  if (!email)
    throw new SetupError('This user signs in at your identity provider, and has no password here.');
  const password = mintPassword();
  await resetPasswordTo(context, id, password);
  await forgiveAttempts(kernel.store.db);
  return password;
}

export async function changeEmail(kernel: Kernel, wanted: string, email: string): Promise<void> {
  const { id, context } = await findUser(kernel, wanted);
  await setEmail(context, id, email);
}

export async function erase(kernel: Kernel, wanted: string) {
  const { id, context } = await findUser(kernel, wanted);
  const { store, modules } = kernel;
  return eraseUser({ store, modules, actor: context.actor, correlationId: randomUUID() }, id);
}

/** It takes both the id and the name, so that a slip in either deletes nothing. Gives the number of rows. */
export async function removeTenant(kernel: Kernel, id: string, name: string | undefined) {
  const tenant = (await listTenants(kernel)).find((tenant) => tenant.id === id.toLowerCase());
  if (!tenant) throw new SetupError(`No tenant has the id ${id}. See: pawl list-tenants`);
  if (name === tenant.name) return deleteTenant(kernel.store, tenant.id);
  const { length } = await usersWhere(kernel, 'tenant_id = $1', tenant.id);
  throw new SetupError(
    `Nothing was deleted. This is the tenant ${JSON.stringify(tenant.name)}, with ${length} user(s). ` +
      'To delete it with all its data, for good, give that name as --confirm.',
  );
}
