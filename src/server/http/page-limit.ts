import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import fastq from 'fastq';
import type { Settings } from '../app/settings.js';
import type { Endpoint } from '../contract/endpoints.js';
import { type Gate, overloaded } from './gate.js';

/** Shorter than the 30 s after which the client gives up. */
const longestWaitMs = 20_000;

const servesPages = ({ method, parameters }: Endpoint) =>
  method === 'get' && parameters.some(({ name }) => name === 'cursor');

/**
 * Builds pages on half of the pool's connections at most. Were all let in, they would
 * advance in step, fill the memory, end in one turn of the event loop, and keep writes from the pool.
 */
export function buildPagesInTurns(app: FastifyInstance, gate: Gate, { poolSize }: Settings) {
  const turns = fastq(
    (begin: (end: () => void) => void, end) => begin(() => end(null)),
    Math.ceil(poolSize / 2),
  );
  const running = new WeakMap<FastifyRequest, () => void>();

  function endTurn(request: FastifyRequest) {
    const end = running.get(request);
    running.delete(request);
    end?.();
  }

  async function awaitTurn(request: FastifyRequest, { raw }: FastifyReply) {
    const deadlineMs = performance.now() + longestWaitMs;
    gate.waiting++;
    running.set(request, await new Promise<() => void>((begin) => turns.push(begin)));
    gate.waiting--;
    if (raw.destroyed || performance.now() > deadlineMs) {
      endTurn(request);
      throw overloaded();
    }
    raw.once('close', () => endTurn(request));
  }

  app.addHook('onRoute', (route) => {
    const { endpoint } = (route.config ?? {}) as { endpoint?: Endpoint };
    if (!endpoint || !servesPages(endpoint)) return;
    route.preHandler = [route.preHandler ?? [], awaitTurn].flat();
    // Before the page is written, so that a slow reader holds no turn.
    route.onSend = [route.onSend ?? [], async (request: FastifyRequest) => endTurn(request)].flat();
  });
}
