import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import postgres from 'postgres';
import { mintId, type PushResponse } from '../../../src/protocol/index.js';
import { startCluster } from '../../support/cluster.js';
import { spawnServer } from '../../support/process.js';
import { startTcpProxy } from '../../support/tcp-proxy.js';
import { check } from '../http.js';
import { signUp, type Tenant } from '../pawl-data.js';
import { memoryMb } from '../stand.js';

export type Site = Awaited<ReturnType<typeof openSite>>;

export interface Scenario {
  name: string;
  /** Makes a large input before the timing starts, because this process does the timing too. */
  input?(): Buffer;
  /** Misbehaves as `tenant`, and checks what that tenant is told. */
  run(site: Site, tenant: Tenant, input: Buffer | undefined): Promise<void>;
  /** The database answers nobody, so there is no neighbour to time. */
  stopsDatabase?: boolean;
}

export interface Answer extends Partial<PushResponse> {
  status: number;
  code?: string;
  id?: string;
  token?: string;
  version?: number;
  stages?: { id: string }[];
}

/** Stands in for the geocoder and the forecaster: it answers with `status`, or without one never. */
async function startService() {
  const service = { status: undefined as number | undefined, asked: 0, url: '' };
  const server = createServer((_, response) => {
    service.asked++;
    if (service.status) response.writeHead(service.status).end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  service.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return Object.assign(service, { close: () => server.close().closeAllConnections() });
}

/** A server with a heap of 400 MB on a PostgreSQL of its own, and a tenant that behaves. */
export async function openSite() {
  const [cluster, service] = [await startCluster(), await startService()];
  const proxy = await startTcpProxy(cluster.url);
  const server = await spawnServer(
    {
      DATABASE_URL: proxy.url,
      PAWL_SIGNUP: 'open',
      PAWL_RATE_LIMIT: 'off',
      PAWL_SERVICE_WAIT_SECONDS: '2',
      PAWL_STOP_SECONDS: '1',
      GEOCODER_URL: service.url,
      WEATHER_URL: service.url,
    },
    ['--max-old-space-size=400'],
  );
  const sql = postgres(cluster.url, { max: 2 });
  const neighbour = await signUp(server.url);

  /** With a body it is a POST. A buffer goes as it is. */
  async function call(token: string, path: string, body?: unknown) {
    const response = await fetch(server.url + path, {
      method: body === undefined ? 'GET' : 'POST',
      body: Buffer.isBuffer(body) ? new Uint8Array(body) : JSON.stringify(body),
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    });
    return { ...JSON.parse((await response.text()) || '{}'), status: response.status } as Answer;
  }

  async function neighbourWrites() {
    const { status } = await call(neighbour.token, '/lists', { name: 'Next door' });
    check(status === 201, `another tenant's write is applied, but got ${status}`);
  }

  return {
    origin: server.url,
    sql,
    proxy,
    service,
    neighbour,
    dataFolder: cluster.data,
    /** Figures that a scenario has measured by itself. */
    notes: [] as string[],
    call,
    neighbourWrites,

    /** Enrols a device. `queue` numbers a mutation, and `send` pushes some. */
    async device({ token: userToken }: Tenant) {
      const { token = '' } = await call(userToken, '/devices', { name: 'Device' });
      let seq = 0;
      return {
        token,
        queue: (mutation: object) => ({ seq: ++seq, id: mintId(), ...mutation }),
        send: (...mutations: object[]) => call(token, '/sync/push', { mutations }),
      };
    },

    /** Runs a scenario while the neighbour writes again and again. Gives the time of each write. */
    async run(scenario: Scenario): Promise<number[]> {
      const tenant = await signUp(server.url);
      const input = scenario.input?.();
      const timesMs: number[] = [];
      let isRunning = !scenario.stopsDatabase;
      async function keepWriting() {
        while (isRunning) {
          const startMs = performance.now();
          await neighbourWrites();
          timesMs.push(performance.now() - startMs);
          await sleep(20);
        }
      }
      const running = scenario.run(this, tenant, input).finally(() => {
        isRunning = false;
      });
      await Promise.all([running, keepWriting()]);
      return timesMs;
    },

    peakMemoryMb: () => memoryMb(server.child.pid, 'VmHWM'),

    async close() {
      service.close();
      await Promise.all([server.stop(), sql.end({ timeout: 0 })]);
      proxy.close();
      cluster.stop();
    },
  };
}

export async function until(what: string, holds: () => unknown): Promise<void> {
  const endMs = performance.now() + 30_000;
  while (!(await holds())) {
    check(performance.now() < endMs, what);
    await sleep(20);
  }
}
