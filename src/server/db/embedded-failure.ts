import { writeSync } from 'node:fs';
import type { PGlite } from '@electric-sql/pglite';
import { SetupError } from './setup-error.js';

/** How PGlite leaves its main loop after an ordinary ERROR, from which PostgreSQL recovers. */
const recoverableExitStatus = 100;

/** A line of PostgreSQL's log that it writes just before it stops. */
const lastWords = /^\S+ \S+ \S+ \[\d+\] ((?:PANIC|FATAL): .*)/;

/** A RangeError is a full call stack. PGlite restores the stack, and only the statement fails. */
const isRecoverable = (error: unknown) =>
  error instanceof RangeError || (error as { status?: unknown }).status === recoverableExitStatus;

/**
 * Ends the process when the embedded engine cannot go on. PGlite catches the failure and calls the
 * dead engine again, in a loop that never yields, so no promise, timer or signal could report it.
 * Nothing is lost by the exit: the next start recovers every commit from the log.
 */
export function watchForFailure(folder: string) {
  let logged: string | undefined;

  function describe(error: unknown): string {
    const { message, name } = Object(error) as Partial<Error>;
    const cause = logged ?? message ?? name ?? String(error);
    return (
      `The embedded database in ${folder} cannot go on: ${cause.replace(/\s+/g, ' ')}\n` +
      'Check that its disk has room and can be written, then start again. Committed writes are kept.'
    );
  }

  function exit(error: unknown): never {
    try {
      // `console.error` may still be buffering when the process ends.
      writeSync(2, `${describe(error)}\n`);
    } finally {
      process.exit(1);
    }
  }

  return {
    exit,
    startError: (cause: unknown) => new SetupError(describe(cause), { cause }),
    /** For PGlite's options. */
    onStderr(line: string): boolean {
      logged = lastWords.exec(line)?.[1] ?? logged;
      return false;
    },
    /** For Emscripten's options. A PANIC ends in an abort. */
    onAbort: (reason: unknown) => exit(`its WebAssembly aborted ${reason}`.trim()),
    /** Catches what is no abort: a FATAL, a WebAssembly trap, or an error of the host. */
    guardMainLoop({ Module: engine }: PGlite): void {
      const runOnce = engine._PostgresMainLoopOnce;
      engine._PostgresMainLoopOnce = () => {
        try {
          runOnce();
        } catch (error) {
          if (!isRecoverable(error)) exit(error);
          throw error;
        }
      };
    },
  };
}

export type FailureWatch = ReturnType<typeof watchForFailure>;
