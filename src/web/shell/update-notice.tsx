import { useStatus } from 'pawl/react';
import { useEffect, useState } from 'react';
import { pawl } from '../pawl.js';
import { Button } from '../ui/button.js';

const checkMs = 60 * 60_000;

/** The version of the service worker that served this page, if one did. */
function loadedVersion(): string | undefined {
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return load?.serverTiming.find(({ name }) => name === 'version')?.description;
}

/** The version of the service worker that would serve a reload. */
const heldVersion = () =>
  fetch('/app/index.html').then(
    ({ headers }) => headers.get('server-timing')?.split('desc=')[1],
    () => undefined,
  );

/** Installs the service worker, and offers a reload once it holds a newer version of the app. */
export function UpdateNotice() {
  const [ready, setReady] = useState(false);
  useEffect(() => {
    const workers = navigator.serviceWorker;
    if (!workers || import.meta.env.DEV) return;
    let running = loadedVersion();
    async function compare() {
      const held = await heldVersion();
      // A page that came from the network is the version that the first worker holds.
      running ??= held;
      if (held) setReady(held !== running);
    }
    workers.oncontrollerchange = compare;
    // A new worker may have taken over between the page's load and now.
    if (workers.controller) void compare();
    // With the server down this fails, and the version that is installed goes on.
    const check = () =>
      workers
        .register('/app/service-worker.js', { scope: '/app' })
        .then((registration) => registration.update())
        .catch(() => {});
    void check();
    const timer = setInterval(check, checkMs);
    return () => clearInterval(timer);
  }, []);

  // The next hourly check is too late for an app that cannot show the server's rows.
  const isTooOld = useStatus(pawl).state === 'update_required';
  useEffect(() => {
    if (!isTooOld) return;
    navigator.serviceWorker
      ?.getRegistration('/app')
      .then((registration) => registration?.update())
      .catch(() => {});
  }, [isTooOld]);

  return (
    ready && (
      <aside className="toast update" aria-label="Update">
        A new version is ready.
        <Button onClick={() => location.reload()}>Reload</Button>
      </aside>
    )
  );
}
