import { randomUUID } from 'node:crypto';
import type { FastifyBaseLogger } from 'fastify';
import { type Contract, propertiesOf, type Schema } from '../contract/document.js';
import { bindEndpoints, type Endpoint } from '../contract/endpoints.js';
import { longestRetentionMs, operationsOf } from '../contract/operations.js';
import type { Database } from '../db/database.js';
import { SetupError } from '../db/setup-error.js';
import { type Context, createContext } from '../engine/context.js';
import { createLanes, type Submit } from '../engine/lanes.js';
import { createReader, type Reader } from '../engine/reader.js';
import type { Store } from '../engine/store.js';
import { createHub, type Hub } from '../features/events/hub.js';
import { createPublisher } from '../features/events/signals.js';
import {
  type Authenticate,
  createAuthenticator,
  type Presume,
} from '../features/identity/authenticate.js';
import { externalAuthenticator, type Identify } from '../features/identity/external.js';
import { createPush } from '../features/push/push.js';
import { bindReplicas, type Replica } from '../features/replicas/replica.js';
import { Gate } from '../http/gate.js';
import type { Actor } from '../model/actor.js';
import type { KindModel } from '../model/kind-model.js';
import { safeLogger } from '../model/logging.js';
import type { Module } from '../model/module.js';
import { mayCall } from '../model/permissions.js';
import { kindsOf, prepareSchema } from '../schema/prepare.js';
import { createSigner, type Signer } from '../schema/signer.js';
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
}

export interface Kernel {
  store: Store;
  modules: readonly Module[];
  endpoints: readonly Endpoint[];
  replicas: ReadonlyMap<string, Replica>;
  /** The longest that any mutation may stay queued. */
  retentionMs: number;
  signer: Signer;
  hub: Hub;
  gate: Gate;
  /** It writes errors without their messages, which may quote secrets. */
  log: FastifyBaseLogger;
  /** This start found the database restored or moved, and began an epoch. */
  moved: boolean;
  reader: Reader;
  submit: Submit;
  authenticate: Authenticate;
  presume: Presume;
  push: ReturnType<typeof createPush>;
  replicaNames(actor: Actor): string[];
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
}

function kindFinder(kinds: readonly KindModel[]) {
  const twin = kinds.find((kind) => kinds.find(({ name }) => name === kind.name) !== kind);
  if (twin) throw new SetupError(`Two record kinds are named ${twin.name}.`);
  return (name: string, asker: string) => {
    const kind = kinds.find((kind) => kind.name === name);
    if (kind) return kind;
    throw new SetupError(`${asker} names the record kind "${name}", which no module has.`);
  };
}

/** Checks the modules against the contract, brings the database up to date, and wires the parts. */
export async function createKernel(options: KernelOptions): Promise<Kernel> {
  const { db, repair } = options;
  const log = safeLogger(options.log, options.settings);
  const modules = [builtInModule({ ...options, kernel: () => kernel }), ...options.modules];
  const kinds = kindsOf(modules);
  const kindNamed = kindFinder(kinds);
  const operations = operationsOf(options.contract);
  const endpoints = bindEndpoints(operations, modules, kindNamed);
  const replicas = bindReplicas(endpoints, kindNamed);

  const { requestRole, secret, moved } = await prepareSchema(db, {
    modules,
    replicated: new Set(replicas.keys()),
    repair,
  });
  if (moved) log.warn('the database was restored or moved: cursors reset, and versions are lifted');

  const publisher = createPublisher(db, log);
  let background: Awaited<ReturnType<typeof startBackground>> | undefined;
  const store: Store = {
    db,
    requestRole,
    kinds,
    jobs: new Map(
      modules.flatMap(({ jobs = [] }) => jobs.map(({ name, run }) => [name, !!run] as const)),
    ),
    publish: publisher.publish,
    wakeWorker: () => background?.wake(),
  };
  const signer = createSigner(secret);
  const pushBody = operations.find(({ id }) => id === 'push')?.body?.json;
  const envelope = propertiesOf(pushBody).mutations?.items as Schema;

  const identify = options.authenticate;
  const external =
    identify &&
    externalAuthenticator({ identify, log, contextOf: (actor) => kernel.contextOf(actor) });

  const kernel: Kernel = {
    store,
    modules,
    endpoints,
    replicas,
    retentionMs: Math.max(options.retentionMs ?? 0, longestRetentionMs(operations)),
    signer,
    hub: createHub(store, log),
    gate: new Gate(options.settings),
    log,
    moved,
    reader: createReader(store),
    submit: createLanes(store),
    ...createAuthenticator(db, external),
    push: createPush({ store, signer, endpoints, envelope, log }),
    replicaNames: (actor) =>
      [...replicas].filter(([, { operation }]) => mayCall(operation, actor)).map(([name]) => name),
    contextOf: (actor, correlationId = randomUUID()) =>
      createContext(kernel, { actor, correlationId, guard: 'own' }),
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
