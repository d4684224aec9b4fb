import type { AddressInfo } from 'node:net';
import { setFlagsFromString } from 'node:v8';
import { referenceApp } from '../serve-app.js';
import {
  type Api,
  basePathOf,
  closeOnSignals,
  createFirstOwner,
  createServer,
  pagePath,
  type Settings,
  SetupError,
  storeSamples,
} from '../server/app/cli-entry.js';
import { welcome } from './welcome.js';

function originOf({ address, family, port }: AddressInfo): string {
  const host =
    address === '0.0.0.0' || address === '::'
      ? '127.0.0.1'
      : family === 'IPv6'
        ? `[${address}]`
        : address;
  return `http://${host}:${port}`;
}

export async function serve(api: Api, settings: Settings, withApp: boolean): Promise<void> {
  // With memory to spare, V8 lets garbage grow to four times the live heap before it collects.
  setFlagsFromString('--heap-growing-percent=75');
  // A batch's records outlive a young collection but not its answer. V8 would learn to make them old.
  setFlagsFromString('--no-allocation-site-pretenuring');
  const app = await createServer(api, settings);
  if (withApp) await app.register(referenceApp);
  const { host, port } = settings;
  // The owner is made once the port is ours, so that a failed start cannot swallow the password,
  // and requests wait for that, so that a ready server has it.
  const { promise, resolve: open } = Promise.withResolvers<void>();
  let opening: Promise<void> | undefined = promise;
  app.addHook('onRequest', (_request, _reply, done) =>
    opening ? void opening.then(() => done()) : done(),
  );
  try {
    await app.listen({ host, port });
  } catch (error) {
    await app.close();
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new SetupError(`Port ${port} is in use on ${host}. Stop what uses it, or set PORT.`);
  }
  closeOnSignals(app, settings);

  const origin = originOf(app.server.address() as AddressInfo);
  const baseUrl = origin + basePathOf(api.contract);
  const owner = await createFirstOwner(app.pawl, settings.ownerEmail);
  if (owner) {
    console.log(welcome(baseUrl, owner, app.pawl.endpoints));
    await storeSamples(app.pawl, app.pawl.contextOf(owner.actor));
  }
  open();
  opening = undefined;
  const database = settings.databaseUrl
    ? 'PostgreSQL'
    : `the embedded database in ${settings.dataDir}`;
  const docsUrl = baseUrl + pagePath(api.contract, '/docs');
  console.log(`Pawl is listening on ${baseUrl} with ${database}. Docs: ${docsUrl}`);
  if (withApp) console.log(`The app is at ${origin}/app`);
}
