import type { FastifyInstance } from 'fastify';
import fastifyPlugin from 'fastify-plugin';
import { basePathOf, pagePath } from '../contract/paths.js';
import { openDatabase } from '../db/open.js';
import { addCors } from '../http/cors.js';
import { addDocs } from '../http/docs.js';
import { addMcp } from '../http/mcp/route.js';
import { observeRequests } from '../http/observe.js';
import { refuseOtherMethods } from '../http/other-methods.js';
import { addRoutes } from '../http/routes.js';
import { type Api, createKernel, type Kernel } from './kernel.js';
import { readSettings, type Settings } from './settings.js';

declare module 'fastify' {
  interface FastifyInstance {
    pawl: Kernel;
  }
}

export interface PawlOptions extends Api {
  /** The default is the path of the contract's first server. */
  prefix?: string;
  /** The default is `readSettings()`, from the environment. */
  settings?: Settings;
}

/** Mounts an API beside an app's other routes. Its hooks, parsers and error handler stay its own. */
export const pawl = fastifyPlugin(
  async (app: FastifyInstance, { prefix, settings = readSettings(), ...api }: PawlOptions) => {
    const db = await openDatabase(settings);
    const kernel = await createKernel({ ...api, db, settings, log: app.log }).catch(
      async (error) => {
        await db.close();
        throw error;
      },
    );
    app.decorate('pawl', kernel);
    app.addHook('onReady', () => kernel.start());
    // An event stream never ends by itself, and would keep the server from closing.
    app.addHook('preClose', async () => {
      kernel.gate.draining = true;
      kernel.hub.stop();
    });
    app.addHook('onClose', async () => {
      await kernel.stop();
      await db.close();
    });

    const base = (prefix ?? basePathOf(api.contract)).replace(/\/$/, '');
    refuseOtherMethods(app, app.prefix + base, kernel.endpoints);
    await app.register(
      async (scope) => {
        await addCors(scope, settings.corsOrigins, kernel.endpoints);
        await observeRequests(
          scope,
          kernel,
          settings.metricsToken,
          pagePath(api.contract, '/metrics'),
        );
        await addRoutes(scope, kernel);
        if (settings.mcp) await addMcp(scope, kernel, api.contract, settings.corsOrigins);
        await addDocs(scope, api.contract);
      },
      { prefix: base },
    );
  },
  { name: 'pawl', fastify: '5.x' },
);
