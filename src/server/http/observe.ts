import type { FastifyInstance } from 'fastify';
import type { Endpoint } from '../contract/endpoints.js';
import type { Services } from './services.js';

/** Counts and logs each answer. With neither switched on, it adds no hook. */
export async function observeRequests(
  app: FastifyInstance,
  services: Services,
  metricsToken: string | undefined,
  metricsPath: string,
) {
  // Loaded on demand, so that a server without metrics does not pay for them.
  const count =
    metricsToken &&
    (await import('./metrics.js')).addMetrics(app, services, metricsToken, metricsPath);
  const logs = ['info', 'debug', 'trace'].includes(services.log.level);
  if (!count && !logs) return;

  app.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    const { endpoint } = request.routeOptions.config as { endpoint?: Endpoint };
    if (!endpoint) return done();
    const operation = endpoint.id;
    if (count)
      count(operation, status, endpoint.handler.type === 'events' ? undefined : elapsedTime / 1000);
    if (logs) {
      const { tenantId, userId, deviceId } = (!endpoint.public && request.pawlActor) || {};
      const correlationId = request.pawlCorrelationId;
      const durationMs = Math.round(elapsedTime * 10) / 10;
      services.log.info(
        { correlationId, operation, status, durationMs, tenantId, userId, deviceId },
        'answered',
      );
    }
    done();
  });
}
