import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, request } from 'undici';

export interface Call {
  token: string;
  method?: 'GET' | 'POST' | 'PATCH';
  path: string;
  body?: unknown;
  headers?: Record<string, string>;
}

const retryMs = 50;
const patienceMs = 60_000;

/** Sends each call to the next server in turn, and counts the answers. */
export function createWire(origins: readonly string[]) {
  const dispatcher = new Agent({ headersTimeout: patienceMs, bodyTimeout: patienceMs });
  const answers: Record<string, number> = {};
  let turn = 0;

  /** Gives undefined where a client learns nothing: no answer, or a 5xx. */
  async function attempt<T>({ token, method = 'GET', path, body, headers }: Call) {
    const answer = await request(origins[turn++ % origins.length] + path, {
      dispatcher,
      method,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    })
      .then(async ({ statusCode, body }) => ({ status: statusCode, text: await body.text() }))
      .catch(() => undefined);
    // A push answers 200 when a handler has crashed, and says so in its body.
    const name = answer?.text.includes('"internal_error"') ? 500 : (answer?.status ?? 'none');
    answers[name] = (answers[name] ?? 0) + 1;
    if (answer && answer.status < 500)
      return { status: answer.status, body: JSON.parse(answer.text || 'null') as T };
    await sleep(retryMs);
    return undefined;
  }

  async function insist<T>(call: Call, statuses: readonly number[]) {
    for (const endMs = performance.now() + patienceMs; performance.now() < endMs;) {
      const answer = await attempt<T & { code?: string }>(call);
      if (!answer || answer.body?.code === 'lock_timeout') continue;
      if (statuses.includes(answer.status)) return answer.body as T;
      throw new Error(`${call.path} answered ${JSON.stringify(answer)}`);
    }
    throw new Error(`No server answered ${call.path} for ${patienceMs / 1000} s.`);
  }

  return { attempt, insist, answers, close: () => dispatcher.destroy() };
}

export type Wire = ReturnType<typeof createWire>;
