import { Refusal } from '../protocol/index.js';
import { databaseFailure, SetupError } from '../server/app/cli-entry.js';

/** Prints why a command failed. Only an unexpected error gets a stack trace. */
export function reportFailure(error: unknown): void {
  // A TransformError is a syntax error in the project's TypeScript, and names the line itself.
  if (error instanceof SetupError || (error instanceof Error && error.name === 'TransformError'))
    console.error(error.message);
  else if (error instanceof Refusal) console.error(error.problem.detail);
  else if (['outage', 'fault', 'lock'].includes(databaseFailure(error)?.type ?? '')) {
    const { message, code } = error as NodeJS.ErrnoException;
    console.error(`The database at DATABASE_URL cannot be used: ${message || code}`);
  } else console.error(error);
}
