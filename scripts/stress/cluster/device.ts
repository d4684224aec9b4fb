import { contract } from 'pawl/contract';
import { householdEffects } from 'pawl/effects/household';
import { retailEffects } from 'pawl/effects/retail';
import { createOfflineClient, memoryStorage, type WriteResult } from 'pawl/offline';
import { v7 } from 'uuid';
import type { Random } from '../random.js';
import { listNames, type Shared } from '../records.js';
import type { DeviceWrite } from './check.js';
import type { createNetwork } from './network.js';

interface DeviceOptions {
  index: number;
  baseUrl: string;
  network: ReturnType<typeof createNetwork>;
  random: Random;
  shared: Shared;
  /** No other device edits this customer. */
  ownCustomerId: string;
  /** The write that stored each customer's notes, by those notes. A create's key is its record's id. */
  authors: Map<string, string>;
  writes: DeviceWrite[];
  onError(error: unknown): void;
}

export type Device = ReturnType<typeof createDevice>;

/** A real offline client, and an app that writes through it and records what it is told. */
export function createDevice(options: DeviceOptions) {
  const { index, baseUrl, network, random, shared, ownCustomerId, authors, onError } = options;
  const client = createOfflineClient({
    baseUrl,
    contract,
    storage: memoryStorage(),
    effects: { ...householdEffects, ...retailEffects },
    replicas: listNames,
    fetch: network.fetch,
    onError,
  });
  const own: DeviceWrite[] = [];

  function record(result: WriteResult, more: Pick<DeviceWrite, 'fields' | 'basedOn'>) {
    if (result.error) throw new Error(`A write was not queued: ${JSON.stringify(result.error)}`);
    const write: DeviceWrite = {
      ...more,
      id: result.mutationId,
      recordId: result.id as string,
      device: index,
      seq: own.length + 1,
      outcome: 'unknown',
    };
    own.push(write);
    options.writes.push(write);
    void result.verdict.then(({ outcome }) => {
      if (outcome === 'applied') write.acknowledgedAtMs = Date.now();
    });
    return write;
  }

  async function edit(customerId: string) {
    const { data, tag } = client.get('customers', customerId);
    if (!data) throw new Error(`Device ${index} does not hold the customer ${customerId}.`);
    // By content, not by version: a version that is given twice would hide a lost update.
    const basedOn = authors.get(data.notes ?? customerId);
    if (!basedOn) throw new Error(`Device ${index} shows notes that nobody wrote.`);
    const fields = { notes: v7() };
    const params = { path: { customerId }, header: { 'If-Match': tag } };
    const result = await client.PATCH('/customers/{customerId}', { params, body: fields });
    const write = record(result, { fields, basedOn });
    authors.set(fields.notes, write.id);
    return write;
  }

  async function merge(itemId: string) {
    const fields = { [random.pick(['title', 'notes'])]: v7() };
    const params = { path: { itemId } };
    record(await client.PATCH('/items/{itemId}', { params, body: fields }), { fields });
  }

  const actions = [
    () => edit(random.pick(shared.customerIds)),
    () => edit(ownCustomerId),
    () => merge(random.pick(shared.itemIds)),
    async () => {
      const fields = { title: v7() };
      const result = await client.POST('/items', { body: { ...fields, listId: shared.listId } });
      await merge(record(result, { fields }).recordId);
    },
    async () => {
      const result = await client.POST('/sales', { body: shared.sale });
      record(result, { fields: { total: shared.sale.total } });
    },
  ];

  /** Gives each write the outcome that the app now shows. A failover may have changed it. */
  function readOutcomes() {
    const refused = new Map(client.refused().map((write) => [write.mutationId as string, write]));
    for (const write of own) {
      write.refusal = refused.get(write.id)?.problem.code;
      write.outcome = write.refusal ? 'refused' : 'applied';
    }
  }

  return {
    client,
    network,
    ownCustomerId,
    act: () => random.pick<() => Promise<unknown>>(actions)(),
    editOwnCustomer: () => edit(ownCustomerId),
    readOutcomes,
  };
}
