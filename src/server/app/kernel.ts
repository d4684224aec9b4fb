import { randomUUID } from 'node:crypto';
import type { FastifyBaseLogger } from 'fastify';
import { bindReferences } from '../contract/bind-references.js';
import type { Contract } from '../contract/document.js';
import { bindEndpoints } from '../contract/endpoints.js';
import { longestRetentionMs, operationsOf } from '../contract/operations.js';
import { readRoles } from '../contract/roles.js';
import { type Secrets, secretsOf } from '../contract/secrets.js';
import { checkUpgrades } from '../contract/upgrades.js';
import type { Database } from '../db/database.js';
import { SetupError } from '../db/setup-error.js';
import { tenantPools } from '../db/tenant-pools.js';
import { createContext, type Engine } from '../engine/context.js';
import { createReader } from '../engine/reader.js';
import { createScheduler } from '../engine/scheduler.js';
import type { Store } from '../engine/store.js';
import { writeReviews } from '../features/audit/review-writes.js';
import { writeTrail } from '../features/audit/trail-writes.js';
import { createHub } from '../features/events/hub.js';
import { createPublisher } from '../features/events/signals.js';
import {
  describeEndedAccess,
  type EndedAccess,
  endAllAccess,
} from '../features/identity/after-restore.js';
import { createAuthenticator } from '../features/identity/authenticate.js';
import { externalAuthenticator, type Identify } from '../features/identity/external.js';
import { KnownTokens } from '../features/identity/known-tokens.js';
import { enqueueJobs } from '../features/jobs/enqueue.js';
import { bindLists } from '../features/lists/list.js';
import { preparedFew } from '../features/lists/planning.js';
import { createPush, type RunPush } from '../features/push/push.js';
import type { ReplicaSource } from '../features/replicas/handlers.js';
import { bindReplicas } from '../features/replicas/replica.js';
import { Gate } from '../http/gate.js';
import type { Services } from '../http/services.js';
import { type Actor, withPermissions } from '../model/actor.js';
import type { Context } from '../model/context.js';
import type { KindModel } from '../model/kind-model.js';
import { safeLogger } from '../model/logging.js';
import type { Module } from '../model/module.js';
import { mayCall } from '../model/permissions.js';
import { visibleDbFor } from '../model/visible-queries.js';
import { checkedDatabase } from '../schema/checked-database.js';
import { findProbes } from '../schema/epoch.js';
import { type Declared, Lineage } from '../schema/lineage.js';
import { kindsOf, prepareSchema } from '../schema/prepare.js';
import { createSigner } from '../schema/signer.js';
import { browsingRule, checkDeviceScopes, checkPermissionsOf } from './access.js';
import { startBackground } from './background.js';
import { builtInModule } from './built-in.js';
import type { Settings } from './settings.js';

/** An API: the contract that `pawl generate` wrote, and the modules that serve it. */
export interface Api {
  contract: Contract;
  modules: readonly Module[];
  /** Your own identity provider: it gets every bearer token that is not one of Pawl's. */
  authenticate?: Identify;
  /** The longest retention among modules that are switched off, whose outcomes must still be kept. */
  retentionMs?: number;
  /** Those modules. A device may still have a scope that only their kinds declare. */
  switchedOff?: readonly Module[];
}

export interface Kernel extends Services, Omit<ReplicaSource, 'store' | 'lineage'> {
  modules: readonly Module[];
  /** The longest that any mutation may stay queued. */
  retentionMs: number;
  /** What the last restore that this process noticed has ended. */
  endedAccess(): EndedAccess | undefined;
  push: RunPush;
  secrets: Secrets;
  /** For the server's own code, which may move versions without `If-Match`. */
  contextOf(actor: Actor, correlationId?: string): Context;
  /** Starts listening for signals and running jobs. */
  start(): Promise<void>;
  /** Waits for running jobs and unsent signals. The database stays open. */
  stop(): Promise<void>;
}

export interface KernelOptions extends Api {
  db: Database;
  settings: Settings;
  log: FastifyBaseLogger;
  /** Installs policies and triggers even if they seem current. */
  repair?: boolean;
  declared?: Declared;
}

function kindFinder(kinds: readonly KindModel[]) {
  const twin = kinds.find((kind) => kinds.find(({ name }) => name === kind.name) !== kind);
  if (twin) {
    const own = kinds.filter(({ builtIn }) => builtIn).map(({ name }) => name);
    throw new SetupError(
      `Two record kinds are named ${twin.name}. Rename one: its table and its paths can keep their names. Pawl's own kinds are ${own.join(', ')}.`,
    );
  }
  return (name: string, asker: string) => {
    const kind = kinds.find((kind) => kind.name === name);
    if (kind) return kind;
    throw new SetupError(`${asker} names the record kind "${name}", which no module has.`);
  };
}

/** Checks the modules against the contract, brings the database up to date, and wires the parts. */
export async function createKernel(options: KernelOptions): Promise<Kernel> {
  const { repair, declared, settings } = options;
  const log = safeLogger(options.log, settings);
  let endedAccess: EndedAccess | undefined;
  const lineage = new Lineage(options.db, await findProbes(options.db), {
    log,
    async afterRestore(tx) {
      endedAccess = await endAllAccess(tx);
      log.warn(`the database was restored. ${describeEndedAccess(endedAccess)}`);
    },
    onEpoch: () => kernel.hub.closeStreams(),
  });
  const db = checkedDatabase(options.db, lineage);
  const operations = operationsOf(options.contract);
  const modules = [
    builtInModule({ ...options, operations, db, kernel: () => kernel }),
    ...options.modules,
  ];
  const kinds = kindsOf(modules);
  const kindNamed = kindFinder(kinds);
  const roles = readRoles(options.contract);
  checkPermissionsOf(kinds, options.contract);
  checkDeviceScopes(roles, [...kinds, ...kindsOf(options.switchedOff ?? [])]);
  const endpoints = bindEndpoints(operations, modules, kindNamed);
  const lists = bindLists(endpoints);
  const secrets = secretsOf(endpoints);
  const replicas = bindReplicas(endpoints, kindNamed, roles);
  checkUpgrades(operations, modules);
  const references = bindReferences(operations, modules, {
    kindNamed,
    warn: (message) => log.warn(message),
  });
  const mayBrowse = browsingRule(endpoints);

  const { requestRole, secret } = await prepareSchema(db, {
    modules,
    replicated: new Map(
      [...replicas.values()].map(({ kind, narrowing }) => [kind, narrowing?.fields ?? []]),
    ),
    repair,
    lineage,
    declared,
  });

  const publisher = createPublisher(db, log);
  let background: Awaited<ReturnType<typeof startBackground>> | undefined;
  const jobs = modules.flatMap((module) => module.jobs ?? []);
  const knownTokens = new KnownTokens(roles);
  const store: Store = {
    db,
    poolOf: tenantPools(db, settings),
    requestRole,
    kinds,
    roles,
    visibleDb: visibleDbFor(modules),
    references,
    jobNames: new Set(jobs.map(({ name }) => name)),
    listeners: [
      writeTrail,
      writeReviews,
      enqueueJobs(jobs, () => background?.wake()),
      publisher.listener,
    ],
    actorCheck: knownTokens,
  };
  const engine: Engine = {
    store,
    reader: createReader(store),
    ...createScheduler(store, settings),
  };
  const signer = createSigner(secret);
  const contextOf: Kernel['contextOf'] = (actor, correlationId = randomUUID()) =>
    createContext(engine, { actor: withPermissions(roles, actor), correlationId, guard: 'own' });
  const identify = options.authenticate;
  const external = identify && externalAuthenticator({ identify, roles, log, contextOf });

  const kernel: Kernel = {
    ...engine,
    modules,
    endpoints,
    secrets,
    lists,
    pages: { store, statement: preparedFew() },
    replicas,
    retentionMs: Math.max(options.retentionMs ?? 0, longestRetentionMs(operations)),
    signer,
    hub: createHub(store, log),
    gate: new Gate(settings),
    log,
    lineage,
    endedAccess: () => endedAccess,
    knownTokens,
    authenticate: createAuthenticator(db, roles, knownTokens, external),
    push: createPush(engine, { ...settings, signer, endpoints, secrets, log }),
    mayBrowse,
    replicaNames: (actor) =>
      [...replicas]
        .filter(([, { operation, kind }]) => mayCall(operation, actor) && mayBrowse(actor, kind))
        .map(([name]) => name),
    contextOf,
    async start() {
      background = await startBackground(kernel, log);
    },
    async stop() {
      kernel.hub.stop();
      await background?.stop();
      await publisher.flush();
    },
  };
  return kernel;
}
