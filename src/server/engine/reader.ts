import { coalesce } from '../db/coalesce.js';
import { slowMs } from '../db/deadlines.js';
import { type Actor, tenancyKey } from '../model/actor.js';
import type { KindModel, StoredRecord } from '../model/kind-model.js';
import { loadRecords, type Want } from '../model/load.js';
import type { Ref } from '../model/refs.js';
import { enter } from '../model/tenancy.js';
import type { Store } from './store.js';

/** Loads a whole record from one snapshot, if `actor` may see it. */
export type Reader = (actor: Actor, ref: Ref) => Promise<StoredRecord | undefined>;

/** Reads of one tenant and kind that are already waiting share a statement. */
export function createReader(store: Store): Reader {
  const load = coalesce<Want & { kind: KindModel }, StoredRecord | undefined>({
    concurrency: 2,
    slowMs,
    async run(wants) {
      const [{ kind, actor }] = wants;
      const records: StoredRecord[] = [];
      await store.poolOf(actor.tenantId).batch([
        ...store.actorCheck.statements(wants.map((want) => want.actor)),
        enter(store, actor),
        loadRecords(kind, wants, (index, record) => {
          records[index] = record;
        }),
      ]);
      return records;
    },
  });
  return (actor, { kind, id }) => load(tenancyKey(actor) + kind.name, { kind, id, actor });
}
