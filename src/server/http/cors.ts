import cors from '@fastify/cors';
import type { FastifyInstance } from 'fastify';
import type { Operation } from '../contract/operations.js';
import { SetupError } from '../db/setup-error.js';

/** What Pawl's clients need of @fastify/cors, which by default allows no PATCH and shows no ETag. */
export const corsOptions = {
  methods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'],
  exposedHeaders: ['ETag', 'Location', 'Retry-After', 'X-Correlation-Id', 'Content-Disposition'],
  maxAge: 7200,
};

export async function addCors(
  app: FastifyInstance,
  origins: string[],
  operations: readonly Operation[],
): Promise<void> {
  if (origins.length === 0) return;
  if (app.hasRequestDecorator('corsPreflightEnabled')) {
    throw new SetupError(
      "The app has its own @fastify/cors, which also answers for Pawl's routes. " +
        "Unset PAWL_CORS_ORIGINS, and spread corsOptions from 'pawl/server' into the app's options.",
    );
  }
  const declared = operations.flatMap(({ successes }) =>
    successes.flatMap(({ headers }) => headers),
  );
  const exposedHeaders = [
    ...new Set([...corsOptions.exposedHeaders, ...declared.map(({ name }) => name)]),
  ];
  await app.register(cors, { ...corsOptions, exposedHeaders, origin: origins });
}
