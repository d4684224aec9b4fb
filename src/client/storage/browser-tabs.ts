import type { Tabs } from './tabs.js';

/** A leader that leaves a visible tab's ping unanswered for this long is taken to be frozen. */
const pingMs = 2000;

/** Elects the leader with a Web Lock, and passes hints over a BroadcastChannel. */
export const browserTabs =
  (name: string): Tabs =>
  ({ onLead, onCommit, onReconnect }) => {
    if (!globalThis.isSecureContext)
      throw new Error(
        'indexedDbStorage needs a page on HTTPS or localhost. In Node, use fileStorage.',
      );
    const channel = new BroadcastChannel(name);
    const left = new AbortController();
    let [leading, answered] = [false, true];
    let withdraw = () => {};
    // A message costs a trip through the browser's main process, so a lone tab sends none.
    let alone = true;

    function request(steal: boolean) {
      withdraw();
      const own = new AbortController();
      withdraw = () => own.abort();
      const hold = () => {
        if (own.signal.aborted) return undefined;
        leading = true;
        onLead(true);
        return new Promise((release) => own.signal.addEventListener('abort', release));
      };
      navigator.locks.request(name, steal ? { steal } : { signal: own.signal }, hold).catch(() => {
        if (own.signal.aborted || !leading) return;
        // Another tab took the lock, so this one goes to the back of the line.
        [leading, answered] = [false, true];
        onLead(false);
        request(false);
      });
    }

    // Visible tabs ping the leader, instead of the leader sending heartbeats: a browser throttles a
    // hidden tab's timers, but not its messages.
    const timer = setInterval(() => {
      const watching = !leading && globalThis.document?.visibilityState !== 'hidden';
      if (watching && !answered) request(true);
      else if (watching) channel.postMessage('ping');
      answered = !watching || !answered;
    }, pingMs);

    channel.onmessage = ({ data }) => {
      alone = false;
      if (data === 'hello') channel.postMessage('commit');
      if (data === 'commit' || data === 'hello') onCommit();
      else if (data === 'pong') answered = true;
      else if (leading) channel.postMessage('pong');
    };
    addEventListener('online', onReconnect, left);
    globalThis.document?.addEventListener('visibilitychange', onReconnect, left);
    channel.postMessage('hello');
    request(false);

    return {
      announce: () => alone || channel.postMessage('commit'),
      leave() {
        clearInterval(timer);
        left.abort();
        withdraw();
        channel.close();
      },
    };
  };
