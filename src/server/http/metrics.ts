import { hash, timingSafeEqual } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { refusal } from '../../protocol/index.js';
import { rowsOf } from '../db/database.js';
import { errorHandler } from './problems.js';
import type { Services } from './services.js';

const digestOf = (text: string) => hash('sha256', text, 'buffer');

const jobCounts = `select count(*) filter (where run_at <= now())::int,
  count(*) filter (where run_at > now())::int, count(*) filter (where run_at is null)::int from pawl.jobs`;

/** Serves /metrics, and gives the function that counts an answer. Labels come from the contract alone. */
export function addMetrics(
  app: FastifyInstance,
  { store, gate, hub, log }: Services,
  token: string,
  path: string,
) {
  const register = new Registry();
  collectDefaultMetrics({ register });
  const named = (name: string, help: string) => ({
    name: `pawl_${name}`,
    help,
    registers: [register],
  });
  const requests = new Counter({
    ...named('requests_total', 'Answered requests.'),
    labelNames: ['operation', 'status'],
  });
  const durations = new Histogram({
    ...named('request_duration_seconds', 'From the first byte to the answer, streams aside.'),
    labelNames: ['operation'],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 3, 10],
  });
  const waiting = new Gauge(named('requests_waiting', 'Requests that are being worked on.'));
  const streams = new Gauge(named('event_streams', 'Open event streams.'));
  const up = new Gauge(named('database_up', '1 if the database answered this scrape.'));
  const jobs = new Gauge({ ...named('jobs', 'Jobs of all servers.'), labelNames: ['state'] });

  const expected = digestOf(token);
  app.get(path, { errorHandler: errorHandler(log) }, async ({ headers }, reply) => {
    const sent = headers.authorization?.replace(/^bearer +/i, '') ?? '';
    if (!timingSafeEqual(digestOf(sent), expected))
      throw refusal('unauthenticated', 'Send PAWL_METRICS_TOKEN as Authorization: Bearer TOKEN.');
    waiting.set(gate.waiting);
    streams.set(hub.count());
    const [counts] = await rowsOf<number[]>(store.db, { text: jobCounts }).catch(() => []);
    up.set(counts ? 1 : 0);
    for (const [index, state] of ['due', 'later', 'failed'].entries())
      jobs.set({ state }, counts?.[index] ?? Number.NaN);
    reply.type(register.contentType).header('cache-control', 'no-store');
    return register.metrics();
  });

  return (operation: string, status: number, seconds: number | undefined) => {
    requests.inc({ operation, status });
    if (seconds !== undefined) durations.observe({ operation }, seconds);
  };
}
