import type { FastifyInstance } from 'fastify';
import { problem } from '../../protocol/index.js';
import type { Endpoint } from '../contract/endpoints.js';
import { patternOf } from './paths.js';
import { sendProblem } from './problems.js';

/**
 * Answers 405 where a path of the contract is called with a method that no route has. It is a hook of
 * the whole app, and not a route for each method, so that the app's own routes come first.
 */
export function refuseOtherMethods(
  app: FastifyInstance,
  prefix: string,
  endpoints: readonly Endpoint[],
) {
  const routes = endpoints.map(({ path, method, handler }) => ({
    pattern: patternOf(prefix + path),
    methods: method === 'get' && handler.type !== 'events' ? ['GET', 'HEAD'] : method.toUpperCase(),
  }));
  app.addHook('onRequest', (request, reply, done) => {
    if (!request.is404) return done();
    const [path = ''] = request.url.split('?', 1);
    const matching = routes.filter(({ pattern }) => pattern.test(path));
    const allowed = new Set(matching.flatMap(({ methods }) => methods));
    if (allowed.size === 0 || allowed.has(request.method)) return done();
    const allow = [...allowed].join(', ');
    sendProblem(
      reply.header('allow', allow),
      problem('method_not_allowed', `This path takes ${allow}.`),
    );
  });
}
