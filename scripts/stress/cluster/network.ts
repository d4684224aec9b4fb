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
      const response = await send(request);
      const { pathname, searchParams } = new URL(request.url);
      if (pathname === '/sync/events') return response;
      const text = await response.text();
      // A push answers 200 when a handler has crashed, and says so in its body.
      if (response.status === 500 || text.includes('"internal_error"')) traffic.serverErrors++;
      const isPage = response.ok && pathname.startsWith('/sync/replicas/');
      if (isPage && (!searchParams.has('cursor') || JSON.parse(text).reset)) traffic.fills++;
      return new Response(text || null, response);
    },
  };
  return network;
}
