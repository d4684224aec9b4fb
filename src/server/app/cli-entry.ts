// All that the `pawl` command and `pawl/testing` use of the server. Unlike `pawl/server`, it is not public.

export { isBinary } from '../../protocol/checks/schema.js';
export { shapeOf } from '../../protocol/checks/shape.js';
export type { Role } from '../../protocol/index.js';
export { ContractError, origin } from '../contract/contract-error.js';
export {
  type Contract,
  dereferencer,
  methods,
  nodeAt,
  type OperationObject,
  type PathItem,
  propertiesOf,
  type Response,
  type Schema,
} from '../contract/document.js';
export { flatSchema, withOwnFilters } from '../contract/list-shape.js';
export { isXmlType } from '../contract/media-types.js';
export { type Operation, operationsOf, rowSchemaOf } from '../contract/operations.js';
export {
  basePathOf,
  kernelPrefixOf,
  pagePath,
  pages,
} from '../contract/paths.js';
export { declaredPermissions, readRoles } from '../contract/roles.js';
export { rowShapeOf } from '../contract/row-shape.js';
export { writeOnlyNames } from '../contract/secrets.js';
export { checksModuleOf } from '../contract/standalone.js';
export { checkUpgrades } from '../contract/upgrades.js';
export { type Database, quoteName, rowsOf } from '../db/database.js';
export { databaseFailure } from '../db/errors.js';
export { openDatabase } from '../db/open.js';
export { SetupError } from '../db/setup-error.js';
export { backUp } from '../features/backup/back-up.js';
export { checkBackup, restore } from '../features/backup/restore.js';
export { createTenant, newTenant, newUser, resetPassword } from '../features/identity/accounts.js';
export { describeEndedAccess } from '../features/identity/after-restore.js';
export { setEmail } from '../features/identity/emails.js';
export { credentials, tenants, type User, users } from '../features/identity/kinds.js';
export { hashPassword, mintPassword } from '../features/identity/passwords.js';
export { forgiveAttempts } from '../features/identity/throttle.js';
export { mintToken, newCredential } from '../features/identity/tokens.js';
export { disableAccessOf } from '../features/identity/users.js';
export { deleteTenant } from '../features/personal-data/delete-tenant.js';
export { eraseUser } from '../features/personal-data/erase.js';
export { closeOnSignals } from '../http/shutdown.js';
export { systemActor } from '../model/actor.js';
export { recordColumns } from '../model/columns.js';
export type { Context } from '../model/context.js';
export { isUuid } from '../model/refs.js';
export { type Adoption, adoptionSql } from '../schema/adoption/migration.js';
export type { Declared } from '../schema/lineage.js';
export { MigrationError } from '../schema/migrate.js';
export { checkRole } from './access.js';
export { kernelJournal, kernelKinds, storeSamples } from './built-in.js';
export { compileContract } from './compile-contract.js';
export { createFirstOwner, firstTenantId } from './first-owner.js';
export { jwksFromEnvironment } from './jwks-settings.js';
export { type Api, createKernel, type Kernel } from './kernel.js';
export { onlyModules } from './only-modules.js';
export { createServer } from './server.js';
export { type Environment, environmentReader, readSettings, type Settings } from './settings.js';
