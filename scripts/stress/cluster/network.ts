import type { PushRequest } from '../../../src/protocol/index.js';
/** What the networks of all devices have carried. */
export interface Traffic {
  /** Downloads of a whole replica: first ones, and those after a reset. */
  fills: number;
  serverErrors: number;
}

/** One device's `fetch`. It keeps to one server until that fails, as a load balancer would. */
export function createNetwork(origins: readonly string[], first: number, traffic: Traffic) {
  let turn = first;

  async function send(request: Request) {
    const { pathname, search } = new URL(request.url);
    const used = turn;
    const { method, headers, signal } = request;
    const body = request.body && (await request.text());
    const url = origins[used % origins.length] + pathname + search;
    return fetch(url, { method, headers, signal, body }).catch((error) => {
      turn = used + 1;
      throw error;
    });
  }

  const network = {
    connected: true,
    async fetch(request: Request): Promise<Response> {
      if (!network.connected) throw new TypeError('fetch failed');
      const { pathname } = new URL(request.url);
      const sent = pathname === '/sync/push' ? await request.clone().json() : {};
      const cursors = (sent as Partial<PushRequest>).refresh?.cursors ?? {};
      const response = await send(request);
      if (pathname === '/sync/events') return response;
      const text = await response.text();
      // A push answers 200 when a handler has crashed, and says so in its body.
      if (response.status === 500 || text.includes('"internal_error"')) traffic.serverErrors++;
      for (const [name, cursor] of Object.entries(response.ok ? cursors : {})) {
        const page = JSON.parse(text).replicas?.[name];
        if (page && (!cursor || page.reset)) traffic.fills++;
      }
      return new Response(text || null, response);
    },
  };
  return network;
}
