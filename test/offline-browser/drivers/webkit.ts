import { vi } from 'vitest';
import { freePort } from '../../../scripts/support/cluster.js';
import { findWebKit } from '../../../scripts/support/programs.js';
import { contextOf } from './context.js';

/** Runs in the page. It starts `work` once, and gives null while that is still running. */
function poll(id, work, done) {
  globalThis.jobs ??= {};
  jobs[id] ??= work();
  Promise.race([jobs[id], new Promise((resolve) => setTimeout(resolve, 50, null))]).then(done);
}

/** A session takes one command at a time, for one window. So tabs take turns, and scripts are polled. */
function tabsOf(send, blank) {
  let [turn, lastId] = [Promise.resolve(), 0];
  function sendTo(handle, ...command) {
    const sent = turn.then(() => send('POST', '/window', { handle })).then(() => send(...command));
    turn = sent.catch(() => {});
    return sent;
  }
  return async () => {
    const { handle } = await sendTo(blank, 'POST', '/window/new', { type: 'window' });
    return {
      goto: (url) => sendTo(handle, 'POST', '/url', { url }),
      reload: () => sendTo(handle, 'POST', '/refresh', {}),
      close: () => sendTo(handle, 'DELETE', '/window'),
      async run(expression) {
        const script = `(${poll})(${++lastId}, () => ${expression}, arguments[0])`;
        for (;;) {
          const outcome = await sendTo(handle, 'POST', '/execute/async', { script, args: [] });
          if (outcome !== null) return outcome;
        }
      },
    };
  };
}

/** WebKitGTK on a virtual display, over WebDriver. A profile is a session, with its own browser. */
export async function startWebKit(home) {
  const display = home.start('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], {}, 'SIGTERM');
  const env = {
    DISPLAY: `:${await display.printed(/^(\d+)\n/m)}`,
    // There is no graphics card, and no desktop to talk to.
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    NO_AT_BRIDGE: '1',
  };
  const port = await freePort();
  home.start(findWebKit(), [`--port=${port}`], env);
  async function call(method, path, body) {
    const url = `http://127.0.0.1:${port}${path}`;
    const response = await fetch(url, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${method} ${path}: ${value.error} ${value.message}`);
    return value;
  }
  await vi.waitFor(() => call('GET', '/status'), { timeout: 60_000 });

  return {
    async openProfile(errors) {
      const { sessionId } = await call('POST', '/session', { capabilities: {} });
      const send = (method, path, body) => call(method, `/session/${sessionId}${path}`, body);
      const context = contextOf(tabsOf(send, await send('GET', '/window')), errors);
      return { context, close: () => context.takeErrors().finally(() => send('DELETE', '')) };
    },
  };
}
