import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { mintId } from '../../../src/protocol/index.js';
import { check, times } from '../http.js';
import { newItem, type Tenant } from '../pawl-data.js';
import { type Scenario, until } from './site.js';

/** Sends the start of a request on a connection of its own, and reads nothing unless asked to. */
async function begin({ origin, token }: Tenant, line: string, rest: string): Promise<Socket> {
  const socket = connect(Number(new URL(origin).port), '127.0.0.1').on('error', () => {});
  await once(socket, 'connect');
  socket.write(`${line} HTTP/1.1\r\nhost: pawl\r\nauthorization: Bearer ${token}\r\n${rest}`);
  return socket;
}

async function beginMany(count: number, one: () => Promise<Socket>): Promise<Socket[]> {
  const sockets: Socket[] = [];
  // In groups, or the listening socket's backlog would overflow.
  while (sockets.length < count) sockets.push(...(await Promise.all(times(100, one))));
  return sockets;
}

const repeated = (text: string, count: number) => `${text},`.repeat(count).slice(0, -1);

const refusesBody = (name: string, body: () => string, code: string): Scenario => ({
  name,
  input: () => Buffer.from(body()),
  async run(site, { token }, input) {
    const answers = await Promise.all(times(6, () => site.call(token, '/trips', input)));
    check(
      answers.every((answer) => answer.code === code),
      `each gets ${code}`,
    );
  },
});

export const trafficScenarios: Scenario[] = [
  {
    name: 'A recurrence rule that never matches',
    async run(site, { token }) {
      const rrule = `FREQ=YEARLY;BYYEARDAY=366;BYMONTHDAY=13;BYWEEKNO=${times(53, (n) => n + 1)}`;
      const body = {
        title: 'Never',
        startDate: '2027-03-01',
        startTime: '10:00',
        timeZone: 'Europe/Paris',
        rrule,
      };
      const answers = await Promise.all(times(10, () => site.call(token, '/events', body)));
      check(
        answers.every(({ code }) => code === 'invalid_rrule'),
        'the rule is refused',
      );
    },
  },
  {
    name: 'Six pushes of 3.9 MB, each a sale of 1.3 million empty lines',
    input() {
      const body = `{"lines":[${repeated('{}', 1_300_000)}]}`;
      return Buffer.from(
        `{"mutations":[{"seq":1,"id":"${mintId()}","operationId":"createSale","body":${body}}]}`,
      );
    },
    async run(site, tenant, input) {
      const push = async () => site.call((await site.device(tenant)).token, '/sync/push', input);
      const answers = await Promise.all(times(6, push));
      check(
        answers.every(({ results }) => results?.[0]?.problem?.code === 'validation_failed'),
        'each sale is refused',
      );
    },
  },
  refusesBody('Six bodies of 16 MB of [', () => '['.repeat(16_000_000), 'body_too_large'),
  refusesBody(
    'Six bodies of 16 MB of {}',
    () => `[${repeated('{}', 5_000_000)}]`,
    'body_too_large',
  ),
  refusesBody(
    'Six bodies of 2 million {}',
    () => `{"route":[${repeated('{}', 2_000_000)}]}`,
    'validation_failed',
  ),
  refusesBody(
    'Six bodies of a million different field names',
    () => `{"route":[${times(1_000_000, (n) => `{"${n.toString(36)}_":0}`)}]}`,
    'body_too_large',
  ),
  {
    name: '2,100 GPX uploads that never finish',
    async run(site, tenant) {
      const rest = 'content-type: application/gpx+xml\r\ncontent-length: 100000\r\n\r\n<gpx>';
      const sockets = await beginMany(2100, () => begin(tenant, 'POST /trips/import', rest));
      let turnedAway = 0;
      for (const socket of sockets)
        socket.on('data', (head) => String(head).includes(' 503 ') && turnedAway++);
      await until("those past the tenant's share get 503", () => turnedAway >= 100);
      await site.neighbourWrites();
      check((await site.call('', '/health')).status === 200, '/health answers 200');
      for (const socket of sockets) socket.destroy();
      await until(
        'the tenant is served again',
        async () => (await site.call(tenant.token, '/me')).status === 200,
      );
    },
  },
  {
    name: '200 callers that never read their page of 4 MB',
    async run(site, tenant) {
      const { queue, send } = await site.device(tenant);
      const create = (n: number) =>
        queue({
          operationId: 'createItem',
          body: { ...newItem(tenant.listId, n), notes: 'x'.repeat(4000) },
        });
      for (const _ of [1, 2]) {
        const { results } = await send(...times(500, create));
        check(results?.at(-1)?.outcome === 'applied', 'the items are stored');
      }
      const sockets = await beginMany(200, () => begin(tenant, 'GET /items?limit=1000', '\r\n'));
      const answered = () => sockets.filter((socket) => socket.bytesRead > 0).length;
      await until('the first pages are sent', () => answered() >= 12);
      for (const _ of times(50, String)) await site.neighbourWrites();
      const { status } = await site.call(tenant.token, '/lists', { name: 'Own' });
      check(status === 201, "the tenant's own writes go on");
      site.notes.push(`${answered()} of the 200 pages were built.`);
      check(answered() < 200, 'the other pages wait until there is room');
      for (const socket of sockets) socket.destroy();
      check((await site.call(tenant.token, '/lists')).status === 200, 'its pages go on afterwards');
    },
  },
];
