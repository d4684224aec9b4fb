import type { FastifyBaseLogger } from 'fastify';
import type { Endpoint } from '../contract/endpoints.js';
import type { Engine } from '../engine/context.js';
import type { Hub } from '../features/events/hub.js';
import type { Authenticate } from '../features/identity/authenticate.js';
import type { KnownTokens } from '../features/identity/known-tokens.js';
import type { RecordList } from '../features/lists/list.js';
import type { PageSource } from '../features/lists/page.js';
import type { Actor } from '../model/actor.js';
import type { MayBrowse } from '../model/permissions.js';
import type { Lineage } from '../schema/lineage.js';
import type { Gate } from './gate.js';
import type { Holdings } from './holdings.js';

/** What the routes use of the kernel. */
export interface Services extends Engine {
  endpoints: readonly Endpoint[];
  /** By their operations' ids. */
  lists: ReadonlyMap<string, RecordList>;
  pages: PageSource;
  lineage: Lineage;
  hub: Hub;
  gate: Gate;
  /** It writes errors without their messages, which may quote secrets. */
  log: FastifyBaseLogger;
  authenticate: Authenticate;
  knownTokens: KnownTokens;
  mayBrowse: MayBrowse;
  /** The kinds whose replicas the actor may read. */
  replicaNames(actor: Actor): string[];
}

declare module 'fastify' {
  // Prefixed, because the app around the plugin may have an `actor` of its own.
  interface FastifyRequest {
    pawlActor: Actor;
    pawlCorrelationId: string;
    pawlHoldings: Holdings;
  }
}
