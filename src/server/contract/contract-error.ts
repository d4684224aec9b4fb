import { SetupError } from '../db/setup-error.js';

/**
 * The key under which `pawl generate` notes an object's file and line. A copy that is made by
 * spreading keeps the note, and JSON leaves it out.
 */
export const origin = Symbol('origin');

/**
 * The contract says something that Pawl cannot serve. The message says what to write instead.
 * `pawl generate` finds the team's file and line from `at` and `key`.
 */
export class ContractError extends SetupError {
  /** The object or array of the bundled document that is at fault, or its dereferenced copy. */
  readonly at: object;
  /** The key of `at` that is at fault, if it is only one. */
  readonly key: string | undefined;

  constructor(at: object, message: string, key?: string) {
    super(message);
    this.at = at;
    this.key = key;
  }
}
