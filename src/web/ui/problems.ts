import { NetworkError } from 'pawl/client';
import { type Problem, Refusal } from 'pawl/offline';

const needsServer =
  'This needs the server, which is out of reach. If the connection broke off just now, look whether it went through before you try again.';

/** A problem's `detail` is for developers. Users meet these few, and get plainer words. */
const plainly: Record<string, string> = {
  version_mismatch:
    'Someone else changed this first. You now see their version: make your change again if you still want it.',
  blocked: 'It built on another change, which was refused or cancelled.',
  offline_cap_reached:
    'This is more than the till may still allow offline. Nothing was booked: it needs the server.',
  verdict_pending:
    'The server has not answered yet, and may still book this. Do not do it again: wait for the connection.',
  offline_unavailable: needsServer,
};

export function explain({ code, detail, errors }: Problem): string {
  const fields = (errors ?? [])
    .filter((error) => error.detail !== detail)
    .map((error) => `${error.pointer.slice(1)}: ${error.detail}`);
  // Its `detail` only repeats the first fields.
  if (code === 'validation_failed' && fields.length > 0) return `${fields.join('; ')}.`;
  return plainly[code] ?? [detail, ...fields].join(' ');
}

/** Throws a call's problem, for work that takes several calls. */
export async function must<Result extends { error?: Problem }>(call: Promise<Result>) {
  const result = await call;
  if (result.error) throw new Refusal(result.error);
  return result as Exclude<Result, { error: Problem }>;
}

/** Runs some work, which may give a call's result. Gives the reason if it fails. */
export async function failureOf(work: () => unknown): Promise<string | undefined> {
  try {
    const { error } = ((await work()) ?? {}) as { error?: Problem };
    return error && explain(error);
  } catch (error) {
    // The user has called it off.
    if ((error as Error).name === 'AbortError') return undefined;
    if (error instanceof Refusal) return explain(error.problem);
    return error instanceof NetworkError ? needsServer : (error as Error).message;
  }
}
