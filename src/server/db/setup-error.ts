/** Pawl cannot start or run a command, and the message says what to do. Shown without a stack. */
export class SetupError extends Error {
  override readonly name = 'SetupError';
}
