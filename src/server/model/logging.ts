import type { FastifyBaseLogger } from 'fastify';
import postgres from 'postgres';
import { Refusal } from '../../protocol/index.js';
import { HandlerError } from './handler-error.js';

/** PostgreSQL's classes whose messages name objects and never quote a value. */
const quotesNoValue = /^(08|23|25|28|3D|40|42[57P]|53|55|57|58)/;
const deepestCause = 5;

/** Any other message may quote input: Drizzle's lists the parameters, and JSON.parse's the text. */
function safeText(error: Error): string | undefined {
  if (error instanceof HandlerError) return error.message;
  if (error instanceof postgres.PostgresError)
    return quotesNoValue.test(error.code) ? error.message : undefined;
  return error instanceof Refusal && error.problem.status === 503 ? error.message : undefined;
}

/** A stack begins with the message, whose own lines may look like frames. */
function framesOf({ stack = '', message }: Error): string[] {
  const start = stack.indexOf(message);
  return (start < 0 ? stack : stack.slice(start + message.length))
    .split('\n')
    .filter((line) => /^\s+at /.test(line))
    .map((line) => line.trim());
}

export interface ErrorFacts {
  type: string;
  code?: string;
  text?: string;
  frames?: string[];
  cause?: ErrorFacts;
}

/** What may be logged or stored of an error: its type, its code and where it was thrown. */
export function describeError(error: unknown, withText = false, depth = 0): ErrorFacts {
  if (!(error instanceof Error)) return { type: typeof error };
  const { code } = error instanceof Refusal ? error.problem : (error as { code?: unknown });
  return {
    type: error.constructor.name,
    code: typeof code === 'string' && /^\w{1,64}$/.test(code) ? code : undefined,
    text: withText ? error.message : (safeText(error) ?? '(left out: see PAWL_LOG_ERROR_TEXT)'),
    frames: framesOf(error),
    cause:
      error.cause && depth < deepestCause
        ? describeError(error.cause, withText, depth + 1)
        : undefined,
  };
}

export interface LogSettings {
  /** Logs the messages of errors too, which may quote input. */
  logErrorText: boolean;
}

export const logSerializers = ({ logErrorText }: LogSettings) => ({
  err: (error: unknown) => describeError(error, logErrorText) as never,
  // Fastify's own has the query string.
  req: ({ method }: { method: string }) => ({ method }),
});

/** The app's logger, with Pawl's way of writing errors. */
export const safeLogger = (log: FastifyBaseLogger, settings: LogSettings) =>
  log.child({}, { serializers: logSerializers(settings) });
