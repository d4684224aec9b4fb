import { coalesce } from '../db/coalesce.js';
import { confirmStatements, type Presumed } from '../features/identity/token-lookup.js';
import { type Actor, tenancyKey } from '../model/actor.js';
import type { KindModel, StoredRecord } from '../model/kind-model.js';
import { loadRecords, type Want } from '../model/load.js';
import type { Ref } from '../model/refs.js';
import { enter, type Tenancy } from '../model/tenancy.js';

/** Loads a whole record from one snapshot, if `actor` may see it. */
export type Reader = (
  actor: Actor,
  ref: Ref,
  presumed?: Presumed,
) => Promise<StoredRecord | undefined>;

export function createReader(tenancy: Tenancy): Reader {
  const load = coalesce<Want & { kind: KindModel; presumed?: Presumed }, StoredRecord | undefined>({
    concurrency: 2,
    async run(wants) {
      const [{ kind, actor }] = wants;
      const records: StoredRecord[] = [];
      await tenancy.db.batch([
        ...confirmStatements(wants),
        enter(tenancy, actor),
        loadRecords(kind, wants, (index, record) => {
          records[index] = record;
        }),
      ]);
      return records;
    },
  });
  return (actor, { kind, id }, presumed) =>
    load(tenancyKey(actor) + kind.name, { kind, id, actor, presumed });
}
