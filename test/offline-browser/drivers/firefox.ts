import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { findFirefox } from '../../../scripts/support/programs.js';
import { contextOf } from './context.js';

/** Requests for any host but loopback go to `proxyPort`, in case a switch here misses some. */
const noCallsOut = (proxyPort) => ({
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'browser.newtabpage.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.downloads.enabled': false,
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'browser.startup.page': 0,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disablePrefetch': true,
  'network.trr.mode': 5,
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': proxyPort,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': proxyPort,
  'network.proxy.allow_bypass': false,
  'network.proxy.failover_direct': false,
});

/** Starting a process for each tab, and drawing the window, would cost more than the tests do. */
const savings = {
  'fission.autostart': false,
  'dom.ipc.processCount': 1,
  'dom.ipc.keepProcessesAlive.web': 1,
  'dom.ipc.processPrelaunch.enabled': false,
  'browser.newtab.preload': false,
  'layout.frame_rate': 2,
  'ui.prefersReducedMotion': 1,
};

/** Gives the function that sends a WebDriver BiDi command. */
async function connect(url) {
  const socket = new WebSocket(url);
  const waiting = new Map();
  let lastId = 0;
  socket.onmessage = ({ data }) => {
    const { id, error, message, result } = JSON.parse(data);
    if (error) waiting.get(id)?.reject(new Error(`Firefox: ${error}: ${message}`));
    else waiting.get(id)?.resolve(result);
    waiting.delete(id);
  };
  socket.onclose = () => {
    for (const { reject } of waiting.values()) reject(new Error('Firefox has gone.'));
  };
  await once(socket, 'open');
  return (method, params) => {
    waiting.set(++lastId, Promise.withResolvers());
    socket.send(JSON.stringify({ id: lastId, method, params }));
    return waiting.get(lastId).promise;
  };
}

/** One Firefox, over WebDriver BiDi. A profile is a user context, with its own storage on disk. */
export async function startFirefox(home) {
  const deadEnd = createServer((socket) => socket.destroy()).unref();
  await once(deadEnd.listen(0, '127.0.0.1'), 'listening');
  const profile = home.folder();
  const lines = Object.entries({ ...noCallsOut(deadEnd.address().port), ...savings }).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  const args = ['--headless', '--no-remote', '--profile', profile, '--remote-debugging-port=0'];
  const firefox = home.start(findFirefox(), args, {
    MOZ_CRASHREPORTER_DISABLE: '1',
    MOZ_HEADLESS_WIDTH: '500',
    MOZ_HEADLESS_HEIGHT: '300',
  });
  const send = await connect(`${await firefox.printed(/BiDi listening on (\S+)\n/)}/session`);
  await send('session.new', { capabilities: {} });

  async function openTab(userContext) {
    const { context } = await send('browsingContext.create', { type: 'tab', userContext });
    return {
      goto: (url) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
      reload: () => send('browsingContext.reload', { context, wait: 'complete' }),
      close: () => send('browsingContext.close', { context }),
      async run(expression) {
        const script = { expression, target: { context }, awaitPromise: true };
        const { result, exceptionDetails } = await send('script.evaluate', script);
        if (exceptionDetails) throw new Error(exceptionDetails.text);
        return result.value;
      },
    };
  }

  return {
    async openProfile(errors) {
      const { userContext } = await send('browser.createUserContext', {});
      const context = contextOf(() => openTab(userContext), errors);
      const close = () =>
        context.takeErrors().finally(() => send('browser.removeUserContext', { userContext }));
      return { context, close };
    },
  };
}
