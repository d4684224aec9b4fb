import { mintId } from '../../../src/protocol/index.js';
import { check, times } from '../http.js';
import { newItem } from '../pawl-data.js';
import { type Answer, type Scenario, until } from './site.js';

const route = [
  { lat: 48, lon: -4 },
  { lat: 48, lon: -3 },
];

const codes = ({ results = [] }: Answer) =>
  results.map(({ problem, outcome }) => problem?.code ?? outcome).join();

export const queueScenarios: Scenario[] = [
  {
    name: 'A device creates an item, deletes it, and creates it again',
    async run(site, tenant) {
      const [{ queue, send }, body] = [await site.device(tenant), newItem(tenant.listId, 1)];
      const create = { operationId: 'createItem', body };
      const remove = { operationId: 'deleteItem', params: { itemId: body.id } };
      const answer = await send(...[create, create, remove, create].map(queue));
      check(codes(answer) === 'applied,applied,applied,already_exists', 'the last is refused');
    },
  },
  {
    name: 'A geocoder refuses an address, and then is down',
    async run(site, tenant) {
      const trip = await site.call(tenant.token, '/trips', { title: 'Tour', route });
      const { queue, send } = await site.device(tenant);
      const lodge = (address: string) => [
        queue({
          operationId: 'addManualAccommodation',
          params: { tripId: trip.id, stageId: trip.stages?.[0]?.id },
          body: { id: mintId(), name: 'Inn', address },
          version: trip.version,
        }),
        queue({ operationId: 'createList', body: { name: 'Behind it' } }),
      ];
      site.service.status = 403;
      check(
        codes(await send(...lodge(' '))) === 'point_required,applied',
        'a blank address is refused',
      );
      check(
        codes(await send(...lodge('Brest'))) === 'geocoder_refused,applied',
        'a 403 refuses it',
      );
      site.service.status = 502;
      const mutations = lodge('Brest');
      check(
        (await send(...mutations)).stalled?.code === 'service_unavailable',
        'an outage stalls it',
      );
      await until(
        'the queue goes on',
        async () => codes(await send(...mutations)) === 'service_failed,applied',
      );
    },
  },
  {
    name: '20 jobs hang on an outside service',
    async run(site, { token }) {
      Object.assign(site.service, { status: undefined, asked: 0 });
      const body = { title: 'Soon', route, startDate: new Date().toISOString().slice(0, 10) };
      await Promise.all(times(20, () => site.call(token, '/trips', body)));
      await until("the tenant's share of jobs hangs", () => site.service.asked >= 4);
      const asked = site.service.asked;
      await site.call(site.neighbour.token, '/trips', body);
      await until("another tenant's job starts", () => site.service.asked > asked);
      const [own] = await site.sql`select count(*)::int from pawl.jobs where attempts = 0`;
      check(own?.count > 0, "it does not wait for the first tenant's backlog");
    },
  },
];
