import type { ServerEvent } from '../protocol/index.js';
import { type FollowOptions, followEvents } from './event-stream.js';
import { browserTabs } from './storage/browser-tabs.js';
import type { Transport } from './transport.js';

// Over HTTP/1.1 a browser makes six connections to an origin, for all its tabs together, and an
// event stream keeps one. With a stream in each of six tabs, every other request would wait forever.

/** How many streams the online clients of a site may keep open. */
const maxStreams = 3;

type Follower = Pick<FollowOptions, 'open' | 'onEvent'> & { onDown(): void };
type Message = [event: ServerEvent, first: boolean] | 'down';

/** Holds one of the site's streams until `signal` aborts. Throws if all are taken. */
async function takeStream(signal: AbortSignal): Promise<void> {
  const aborted = new Promise((resolve) => signal.addEventListener('abort', resolve));
  for (let index = 0; index < maxStreams && !signal.aborted; index++) {
    const { promise: isTaken, resolve } = Promise.withResolvers<boolean>();
    navigator.locks
      .request(`pawl stream ${index}`, { ifAvailable: true }, (lock) => {
        resolve(!!lock);
        return lock && aborted;
      })
      .catch(() => resolve(false));
    if (await isTaken) return;
  }
  throw new Error('Other tabs have all the streams.');
}

/** One of the tabs that use `name` keeps the stream, and passes its events on. */
function share(name: string, { open, onEvent, onDown }: Follower): () => void {
  const channel = new BroadcastChannel(`${name} events`);
  const take = (message: Message) => (message === 'down' ? onDown() : onEvent(...message));
  const tell = (message: Message) => {
    channel.postMessage(message);
    take(message);
  };
  channel.onmessage = ({ data }) => take(data);
  let stopStream = () => {};
  const membership = browserTabs(name)({
    onLead(leading) {
      stopStream();
      if (!leading) return;
      stopStream = followEvents({
        open: (signal) => takeStream(signal).then(() => open(signal)),
        onEvent: (...message) => tell(message),
        onDown: () => tell('down'),
      });
    },
    onCommit() {},
    onReconnect() {},
  });
  return () => {
    membership.leave();
    stopStream();
    channel.close();
  };
}

/** Events differ from user to user, so only tabs with the same token share a stream. */
function shareByCaller({ caller, callerName }: Transport, follower: Follower): () => void {
  let leave = () => {};
  let joins = 0;
  async function join() {
    const own = ++joins;
    const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(callerName()));
    if (own !== joins) return;
    leave();
    leave = share(`pawl ${new Uint32Array(digest).join('.')}`, follower);
    // Events may have passed before this tab listened.
    follower.onDown();
  }
  caller.addEventListener('change', join);
  void join();
  return () => {
    caller.removeEventListener('change', join);
    joins++;
    leave();
  };
}

/** A page on plain HTTP has no Web Locks, so its tabs cannot choose one of them. */
function followWhileVisible(follower: Follower): () => void {
  let stop = () => {};
  const update = () => {
    stop();
    if (!document.hidden) stop = followEvents(follower);
  };
  document.addEventListener('visibilitychange', update);
  update();
  return () => {
    document.removeEventListener('visibilitychange', update);
    stop();
  };
}

/** Like `followEvents`, but a browser's tabs leave connections free for their other requests. */
export function followSharedEvents(transport: Transport, follower: Follower): () => void {
  if (!globalThis.document) return followEvents(follower);
  return globalThis.isSecureContext
    ? shareByCaller(transport, follower)
    : followWhileVisible(follower);
}
