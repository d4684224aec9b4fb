/** A mistake in a module's code. Its message quotes no input, so the log always has it. */
export class HandlerError extends Error {
  override readonly name = 'HandlerError';
}
