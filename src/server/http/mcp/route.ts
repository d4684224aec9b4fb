import type { FastifyInstance } from 'fastify';
import { refusal } from '../../../protocol/index.js';
import type { Contract } from '../../contract/document.js';
import { pagePath } from '../../contract/paths.js';
import { correlationIdOf } from '../routes.js';
import type { Services } from '../services.js';
import type { Exchange } from './exchange.js';
import { checkSelection } from './selection.js';

const bodyLimit = 4 * 1024 * 1024;

/** The Model Context Protocol, over streamable HTTP and without sessions. */
export async function addMcp(
  app: FastifyInstance,
  services: Services,
  contract: Contract,
  origins: readonly string[],
) {
  checkSelection(services.endpoints);
  const url = pagePath(contract, '/mcp');
  // Without a prefix to move to, the contract's own names come first.
  if (url in contract.paths) return;

  // Loaded on demand, so that a server which no agent calls does not pay for the SDK.
  let loading: Promise<Exchange> | undefined;
  const exchange = () => {
    loading ??= import('./exchange.js').then(({ createExchange }) =>
      createExchange(services, contract, bodyLimit),
    );
    return loading;
  };

  await app.register(async (scope) => {
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_, bytes, done) => done(null, bytes));
    scope.addHook('onRequest', async ({ headers: { origin }, method }, reply) => {
      reply.header('cache-control', 'no-store');
      // Also when it matches `Host`: after a DNS rebinding, a foreign page's origin does.
      if (origin !== undefined && !origins.includes(origin))
        throw refusal('forbidden', 'A page may call /mcp only from one of PAWL_CORS_ORIGINS.');
      // The others would open a stream or end a session, and this server has neither.
      if (method !== 'POST') return reply.code(405).header('allow', 'POST').send();
    });
    scope.route({
      method: ['GET', 'POST', 'DELETE'],
      url,
      bodyLimit,
      async onRequest(request, reply) {
        request.pawlCorrelationId = correlationIdOf(request);
        reply.header('x-correlation-id', request.pawlCorrelationId);
        request.pawlActor = await services.gate.identifyAndCount(request, services.authenticate);
        await (await exchange()).beforeBody(reply);
      },
      handler: (request, reply) =>
        request.pawlHoldings.during(async () => (await exchange()).handle(reply)),
    });
  });
}
