import type { FastifyBaseLogger } from 'fastify';
import { heartbeatMs } from '../../../protocol/index.js';
import { coalesce } from '../../db/coalesce.js';
import type { Store } from '../../engine/store.js';
import { deliver } from './deliver.js';
import type { Signal } from './signals.js';
import { type Subscriber, visitEach } from './subscriber.js';

export type Hub = ReturnType<typeof createHub>;

/** The open event streams of this process. */
export function createHub(store: Store, log: FastifyBaseLogger) {
  const tenants = new Map<string, Set<Subscriber>>();
  const everyone = () => [...tenants.values()].flatMap((subscribers) => [...subscribers]);

  // One delivery at a time per tenant keeps its events in order.
  const enqueue = coalesce<Signal, never>({
    concurrency: 1,
    async run(signals) {
      const subscribers = [...(tenants.get(signals[0].tenantId) ?? [])];
      try {
        await deliver(
          store,
          signals.flatMap((signal) => signal.changes),
          subscribers,
        );
      } catch (err) {
        // A client reconnects, and a new stream opens with the current state.
        log.warn({ err }, 'events could not be delivered');
        for (const subscriber of subscribers) subscriber.close();
      }
      return [];
    },
  });

  const timer = setInterval(() => {
    void visitEach(everyone(), (subscriber) => {
      subscriber.heartbeat();
      void subscriber.recheck();
    });
  }, heartbeatMs).unref();

  return {
    /** Gives the function that removes it again. */
    add(subscriber: Subscriber): () => void {
      const { tenantId } = subscriber.actor;
      const subscribers = tenants.getOrInsert(tenantId, new Set()).add(subscriber);
      return () => {
        if (subscribers.delete(subscriber) && subscribers.size === 0) tenants.delete(tenantId);
      };
    },
    receive(payload: string) {
      if (tenants.size === 0) return;
      for (const signal of JSON.parse(payload) as Signal[]) {
        if (tenants.has(signal.tenantId)) void enqueue(signal.tenantId, signal);
      }
    },
    /** For when signals may have been missed. Clients reconnect, and so catch up. */
    closeStreams() {
      for (const subscriber of everyone()) subscriber.close();
    },
    count: () => everyone().length,
    stop() {
      clearInterval(timer);
      this.closeStreams();
    },
  };
}
