import {
  type ApiTypes,
  createOfflineClient,
  memoryStorage,
  type OfflineClient,
  type OfflineOptions,
} from '../client/offline/index.js';

export interface DeviceOptions<Types extends ApiTypes>
  extends Partial<Pick<OfflineOptions<Types>, 'effects' | 'storage' | 'clock' | 'verdictWaitMs'>> {
  scope?: Record<string, string>;
}

/** An offline client with a network switch. */
export type TestDevice<Types extends ApiTypes> = OfflineClient<Types> & {
  /** Cuts the open connections too, so that the device hears of no further change. */
  goOffline(): void;
  /** Resolves once the queue is sent and the replicas are current. */
  goOnline(): Promise<void>;
};

/** Signs a new device in with a user's token, and fills its replicas. */
export async function startDevice<Types extends ApiTypes>(
  server: Pick<OfflineOptions<Types>, 'baseUrl' | 'contract'>,
  token: string,
  { scope, ...options }: DeviceOptions<Types>,
): Promise<TestDevice<Types>> {
  let network = new AbortController();
  const client = createOfflineClient({
    storage: memoryStorage(),
    ...options,
    ...server,
    fetch: (request) =>
      fetch(request, { signal: AbortSignal.any([request.signal, network.signal]) }),
  }) as OfflineClient<Types>;

  async function goOnline() {
    if (network.signal.aborted) network = new AbortController();
    if (await client.sync()) return;
    const { state, problem } = client.status();
    throw new Error(`The device could not sync. Its state is ${state}. ${problem?.detail ?? ''}`);
  }

  try {
    const { error } = await client.signIn({ getToken: () => token, device: scope && { scope } });
    if (error) throw new Error(`The device could not sign in: ${error.detail}`);
    await goOnline();
  } catch (error) {
    await client.close();
    throw error;
  }
  // `fetch` fails with a TypeError when there is no network.
  const goOffline = () => network.abort(new TypeError('The test has switched the network off.'));
  return Object.assign(client, { goOffline, goOnline });
}
