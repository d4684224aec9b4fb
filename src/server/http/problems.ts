import { maxHeaderSize } from 'node:http';
import type { Socket } from 'node:net';
import type { FastifyBaseLogger, FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { type Problem, problem, Refusal } from '../../protocol/index.js';
import { databaseFailure, databaseFault, databaseOutage, valueOutOfRange } from '../db/errors.js';
import { tooLarge } from './input.js';

export function sendProblem(reply: FastifyReply, found: Problem): FastifyReply {
  if (found.retryAfterSeconds) reply.header('retry-after', found.retryAfterSeconds);
  if (found.status === 401) reply.header('www-authenticate', 'Bearer');
  reply.removeHeader('content-disposition');
  return reply
    .code(found.status)
    .header('cache-control', 'no-store')
    .type('application/problem+json')
    .send(JSON.stringify(found));
}

export const isOutage = (error: unknown) =>
  error instanceof Refusal
    ? error.problem.status === 503
    : databaseFailure(error)?.type === 'outage';

export function problemOf(
  error: unknown,
  request: FastifyRequest,
  log: FastifyBaseLogger,
): Problem {
  if (error instanceof Refusal) return error.problem;
  const failure = databaseFailure(error)?.type;
  if (failure === 'outage' || failure === 'lock') return databaseOutage();
  if (failure === 'bad_value') return valueOutOfRange();
  const { statusCode = 500, message } = (error ?? {}) as FastifyError;
  if (statusCode === 413) return tooLarge(request.routeOptions.bodyLimit);
  if (statusCode === 415)
    return problem('unsupported_media_type', 'The Content-Type is malformed.');
  if (statusCode === 404 || statusCode === 414) return noRoute;
  if (statusCode >= 400 && statusCode < 500) return problem('bad_request', message);
  log.error({ err: error, correlationId: request.pawlCorrelationId }, 'a request failed');
  if (failure === 'fault') return databaseFault();
  return problem(
    'internal_error',
    "The server's log has the cause, under this response's X-Correlation-Id.",
  );
}

export const noRoute = problem('not_found', 'No operation has this method and path.');

/** Without `log`, the request's own logger is used. */
export const errorHandler =
  (log?: FastifyBaseLogger) => (error: unknown, request: FastifyRequest, reply: FastifyReply) => {
    sendProblem(reply, problemOf(error, request, log ?? request.log));
  };

const unreadable: Record<string, string> = {
  HPE_HEADER_OVERFLOW: `The URL and the headers may have at most ${maxHeaderSize} bytes together.`,
  ERR_HTTP_REQUEST_TIMEOUT: 'The request took too long to arrive.',
};

/** Answers what Node could not read as a request, where there is no reply object. */
export function onClientError({ code }: { code: string }, socket: Socket) {
  const body = JSON.stringify(
    problem('bad_request', unreadable[code] ?? 'This is not valid HTTP.'),
  );
  const head = [
    'HTTP/1.1 400 Bad Request',
    'content-type: application/problem+json',
    `content-length: ${body.length}`,
    'cache-control: no-store',
    'connection: close',
  ];
  if (socket.writable) socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  socket.destroy();
}
