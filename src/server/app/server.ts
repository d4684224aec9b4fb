import Fastify, { type FastifyInstance, LogController } from 'fastify';
import { basePathOf, pagePath } from '../contract/paths.js';
import { errorHandler, noRoute, onClientError, sendProblem } from '../http/problems.js';
import { closeGracefully } from '../http/shutdown.js';
import { logSerializers } from '../model/logging.js';
import type { Api } from './kernel.js';
import { pawl } from './plugin.js';
import { readSettings, type Settings } from './settings.js';

/** A Fastify app that serves one API and nothing else. It is not listening yet. */
export async function createServer(
  api: Api,
  settings: Settings = readSettings(),
): Promise<FastifyInstance> {
  const app = Fastify({
    logger: { level: settings.logLevel, serializers: logSerializers(settings) },
    logController: new LogController({ disableRequestLogging: true }),
    // Pawl's log lines carry the correlation id, so a logger for each request would only cost time.
    childLoggerFactory: (logger) => logger,
    trustProxy: settings.trustedProxies.length > 0 && settings.trustedProxies,
    frameworkErrors: errorHandler(),
    clientErrorHandler: onClientError,
    // The first start builds a database, and a migration takes as long as it takes.
    pluginTimeout: 0,
    requestTimeout: 300_000,
    // The default of 100 is too short for a team's own keys, such as an email address or a list of ids.
    routerOptions: { maxParamLength: 2048 },
    // While it drains it serves on, and only /health says otherwise.
    return503OnClosing: false,
  });
  app.setErrorHandler(errorHandler());
  const docs = basePathOf(api.contract) + pagePath(api.contract, '/docs');
  const notFound = { ...noRoute, detail: `${noRoute.detail} See ${docs}.` };
  app.setNotFoundHandler((_, reply) => sendProblem(reply, notFound));
  // An unknown route's body is never read.
  app.removeAllContentTypeParsers();
  await app.register(pawl, { ...api, settings });
  closeGracefully(app, settings);
  return app;
}
