import { v7 } from 'uuid';
import type { PushMutation, PushResponse } from '../../src/protocol/index.js';
import type { Write } from './history.js';
import type { Random } from './random.js';
import type { Shared } from './records.js';
import type { Wire } from './wire.js';

interface DeviceOptions {
  index: number;
  token: string;
  wire: Wire;
  random: Random;
  shared: Shared;
  writes: Write[];
}

/** Gives a function that does one thing as a device would, and records what it was told. */
export function createDevice({ index, token, wire, random, shared, writes }: DeviceOptions) {
  const outbox: PushMutation[] = [];
  const unsettled = new Map<string, Write>();
  let seq = 0;

  function record(write: Omit<Write, 'device' | 'outcome'>): Write {
    const recorded: Write = { ...write, device: index, outcome: 'unknown' };
    writes.push(recorded);
    return recorded;
  }

  function queue(
    write: Pick<Write, 'recordId' | 'fields' | 'basedOn'>,
    mutation: Omit<PushMutation, 'seq' | 'id'>,
  ): string {
    const numbered = { id: v7(), seq: ++seq };
    unsettled.set(numbered.id, record({ ...write, ...numbered }));
    outbox.push({ body: write.fields, ...mutation, ...numbered });
    return numbered.id;
  }

  async function drain() {
    while (outbox.length > 0) {
      const call = {
        token,
        method: 'POST',
        path: '/sync/push',
        body: { mutations: outbox },
      } as const;
      const { results } = await wire.insist<PushResponse>(call, [200]);
      // As if the answer were lost, so that repeats do not depend on the luck of a kill.
      if (random.below(10) === 0) continue;
      for (const { id, outcome, problem } of results) {
        if (problem && problem.code !== 'version_mismatch' && problem.code !== 'blocked')
          throw new Error(`A mutation was refused: ${JSON.stringify(problem)}`);
        (unsettled.get(id) as Write).outcome = outcome;
        unsettled.delete(id);
      }
      outbox.splice(0, results.length);
    }
  }

  const readCustomer = () =>
    wire.insist<{ id: string; version: number }>(
      { token, path: `/customers/${random.pick(shared.customerIds)}` },
      [200],
    );

  function queueEdit(recordId: string, basedOn: number | string) {
    const guard = typeof basedOn === 'string' ? { after: basedOn } : { version: basedOn };
    return queue(
      { recordId, basedOn, fields: { notes: v7() } },
      { operationId: 'updateCustomer', params: { customerId: recordId }, ...guard },
    );
  }

  const queuePatch = (recordId: string) =>
    queue(
      { recordId, fields: { [random.pick(['title', 'notes'])]: v7() } },
      { operationId: 'updateItem', params: { itemId: recordId } },
    );

  const queueing = [
    async () => {
      const { id, version } = await readCustomer();
      const first = queueEdit(id, version);
      if (random.below(2)) queueEdit(id, first);
    },
    () => {
      const [id, title] = [v7(), v7()];
      const body = { id, title, listId: shared.listId };
      queue({ recordId: id, fields: { title } }, { operationId: 'createItem', body });
      queuePatch(id);
    },
    () => queuePatch(random.pick(shared.itemIds)),
    () => {
      const body = { ...shared.sale, id: v7() };
      queue(
        { recordId: body.id, fields: { total: body.total } },
        { operationId: 'createSale', body },
      );
    },
  ];

  async function push() {
    for (let left = random.below(4); left >= 0; left--) await random.pick(queueing)();
    await drain();
  }

  /** Sent once: a repeat of an edit that was applied would get a 412. */
  async function editByRest() {
    const { id: recordId, version } = await readCustomer();
    const write = record({ id: v7(), recordId, basedOn: version, fields: { notes: v7() } });
    const answer = await wire.attempt({
      token,
      method: 'PATCH',
      path: `/customers/${recordId}`,
      body: write.fields,
      headers: { 'if-match': `"${version}"`, 'x-correlation-id': write.id },
    });
    if (answer) write.outcome = answer.status === 200 ? 'applied' : 'refused';
  }

  /** Repeated until it is answered: a 409 then says that an earlier attempt was applied. */
  async function createByRest() {
    const write = record({ id: v7(), recordId: v7(), fields: { title: v7() } });
    const body = { id: write.recordId, listId: shared.listId, ...write.fields };
    const headers = { 'x-correlation-id': write.id };
    await wire.insist({ token, method: 'POST', path: '/items', body, headers }, [201, 409]);
    write.outcome = 'applied';
  }

  return () => random.pick([push, push, editByRest, createByRest])();
}
