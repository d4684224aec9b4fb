import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { onTestFinished } from 'vitest';

/** A proxy between every tab and the server. Not every browser lets a test intercept requests. */
export async function openNetwork(serverUrl) {
  let hold, onStall;
  const network = {
    /** While false, each new request loses its connection. */
    online: true,
    /** The mutations of every push that went through. */
    pushed: [],
    /** Keeps back the answer to the next push that `matches`, and gives what passes it on. */
    holdAnswer: (matches = ({ mutations }) => mutations.length > 0) =>
      new Promise((reached) => {
        hold = { matches, reached };
      }),
    /** Waits for a request for `/stall`, and gives what answers it. */
    stalled: () =>
      new Promise((reached) => {
        onStall = reached;
      }),
  };

  async function forward(incoming, outgoing) {
    const { method, url, headers } = incoming;
    const body = await text(incoming);
    if (url === '/stall')
      return onStall(() => outgoing.setHeader('access-control-allow-origin', '*').end());
    if (!network.online) return outgoing.destroy();
    const isPush = method === 'POST' && url === '/sync/push';
    const mutations = isPush ? JSON.parse(body).mutations : [];
    network.pushed.push(...mutations);
    const upstream = request(serverUrl + url, { method, headers }).end(body);
    const [response] = await once(upstream, 'response');
    outgoing.writeHead(response.statusCode, response.headers);
    if (!isPush) return pipeline(response, outgoing);
    const answer = await text(response);
    if (!hold?.matches({ mutations, answer })) return outgoing.end(answer);
    hold.reached(() => outgoing.end(answer));
    hold = undefined;
  }

  // Idle connections stay open, because a browser repeats a request that meets a closing one.
  const proxy = createServer({ keepAliveTimeout: 0 }, (incoming, outgoing) =>
    forward(incoming, outgoing).catch(() => outgoing.destroy()),
  );
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return Object.assign(network, { url: `http://127.0.0.1:${proxy.address().port}` });
}
