export {
  mergePatch,
  mintId,
  notFound,
  type Permission,
  type Problem,
  Refusal,
  type Role,
  refusal,
  violation,
} from '../protocol/index.js';
export { jwksFromEnvironment } from './app/jwks-settings.js';
export type { Api } from './app/kernel.js';
export { onlyModules } from './app/only-modules.js';
export { type PawlOptions, pawl } from './app/plugin.js';
export { createServer } from './app/server.js';
export {
  type Environment,
  environmentReader,
  readSettings,
  type Settings,
} from './app/settings.js';
export type { Contract } from './contract/document.js';
export { SetupError } from './db/setup-error.js';
export { timeBudget } from './db/time-budget.js';
export type { Db } from './db/transaction.js';
export {
  type ExternalIdentity,
  externalTenantId,
  type Identify,
} from './features/identity/external.js';
export { type JwksOptions, verifyWithJwks } from './features/identity/jwks.js';
export { users } from './features/identity/kinds.js';
export { corsOptions } from './http/cors.js';
export { type Actor, can, isAdmin, type Scope, systemActor } from './model/actor.js';
export {
  belongsTo,
  bytes,
  childColumns,
  childKeys,
  instant,
  inTenant,
  listIndex,
  recordColumns,
  recordKeys,
  sortKey,
  tenantColumn,
  versionColumn,
} from './model/columns.js';
export type { Context } from './model/context.js';
export {
  action,
  events,
  type Handler,
  type Handlers,
  list,
  read,
  write,
} from './model/handlers.js';
export { increment } from './model/increment.js';
export {
  defineJob,
  type Job,
  type JobContext,
  type JobOptions,
  type JobRunner,
  runJob,
  skipJob,
} from './model/job.js';
export {
  type Blank,
  defineKind,
  type Kind,
  type RecordOf,
  type RecordOfKind,
  type Viewer,
} from './model/kind.js';
export { defineModule, type Module } from './model/module.js';
export { type Input, type Output, Reply, Streamed } from './model/operation-io.js';
export { requirePermission } from './model/permissions.js';
export type { Ref } from './model/refs.js';
export type { Unit } from './model/unit.js';
export { adoptedColumns, serialKey } from './schema/adoption/columns.js';
