const lost = () => Promise.reject(new TypeError('fetch failed'));
const page = (status) =>
  new Response('<h1>Not the API</h1>', { status, headers: { 'content-type': 'text/html' } });

/** What a fault can strike: a push, an empty one, and the page of each replica that it asks for. */
const partsOf = ({ mutations, refresh }) =>
  mutations
    ? [mutations.length > 0 ? 'push' : 'contact', ...Object.keys(refresh?.cursors ?? {})]
    : [];

/** One tab's way to the server. Nothing on it is random: it carries out the faults that it is given. */
export function createNetwork({ server, reached, writes }, device) {
  const underWay = new Set();
  const held = [];

  /** The whole answer is read at once, so that no socket is open between two steps. */
  async function deliver({ path, init }) {
    const response = await fetch(server.url + path, init);
    const text = await response.text();
    if (response.status >= 500) device.errors.push(`${path} answered ${text}`);
    if (text.includes('"sequence_')) reached('a push was out of sequence');
    return new Response(text || null, response);
  }

  const strikes = {
    loseRequest: lost,
    loseResponse: (call) => deliver(call).then(lost),
    duplicate: (call) => deliver(call).then(() => deliver(call)),
    portal: () => page(200),
    tooLarge: (call) => (call.mutations?.length > 1 ? page(413) : deliver(call)),
    holdResponse: deliver,
    delayRequest(call) {
      device.delayed.push(() => deliver(call));
      return lost();
    },
  };

  async function carry(request) {
    const { pathname, search } = new URL(request.url);
    const body = (await request.text()) || undefined;
    if (!device.online) return lost();
    const { mutations, refresh } = pathname === '/sync/push' ? JSON.parse(body) : {};
    for (const { id, resent } of mutations ?? []) {
      if (resent?.refusedAs) reached('a refusal was sent again');
      else if (resent) writes.find(({ mutationId }) => mutationId === id).wasResent = true;
    }
    const parts = partsOf({ mutations, refresh });
    const fault = network.faults.find((fault) => parts.includes(fault.on));
    network.faults = network.faults.filter((other) => other !== fault);
    if (fault)
      reached(`${fault.kind} struck ${parts.indexOf(fault.on) === 0 ? 'a push' : 'a refresh'}`);
    const init = { method: request.method, headers: request.headers, body };
    const response = await (strikes[fault?.kind] ?? deliver)({
      path: pathname + search,
      init,
      mutations,
    });
    return { response, isPush: !!mutations, holds: fault?.kind === 'holdResponse' };
  }

  const network = {
    faults: [],
    onHold() {},
    async fetch(request) {
      const carrying = carry(request);
      underWay.add(carrying);
      const { response, isPush, holds } = await carrying.finally(() => underWay.delete(carrying));
      if (holds) await new Promise((release) => held.push(release) && network.onHold());
      if (isPush && response.headers.get('content-type').includes('json')) device.unheardMs = 0;
      return response;
    },
    quiet: () => Promise.allSettled(underWay),
    release() {
      for (const release of held.splice(0)) release();
    },
  };
  return network;
}
