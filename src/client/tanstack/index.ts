import type { CollectionConfig } from '@tanstack/db';
import type { ApiTypes, OfflineClient } from '../offline/index.js';

type RowOf<Api extends ApiTypes, Name extends keyof Api['replicas']> = Api['replicas'][Name] & {
  id: string;
};

/**
 * TanStack DB checks only the app's own inserts and updates against a schema. It would keep such a
 * row through a lock, for as long as its transaction lasts.
 */
const refusesWrites = {
  '~standard': {
    version: 1,
    vendor: 'pawl',
    validate: () => ({
      issues: [{ message: 'Write through the offline client. The collection shows it at once.' }],
    }),
  },
};

/**
 * The options for TanStack DB's `createCollection`, for a collection that has a replica's rows with
 * the pending writes on top. It is empty while the client is locked. Writes go through the client.
 */
export function replicaCollectionOptions<
  Api extends ApiTypes,
  Name extends keyof Api['replicas'] & string,
>(client: OfflineClient<Api>, replica: Name): CollectionConfig<RowOf<Api, Name>, string> {
  type Row = RowOf<Api, Name>;
  return {
    getKey: ({ id }) => id,
    // The cast keeps the type of the rows, which a schema would otherwise decide.
    schema: refusesWrites as never,
    sync: {
      // By default an update is merged into the old row, which would keep a field that was removed.
      rowUpdateMode: 'full',
      sync({ collection, begin, write, commit, truncate, markReady }) {
        const changes = client.changes(replica);
        const written = new Map<string, Row>();

        function copy(id: string): void {
          const value = client.get(replica, id).data as Row | undefined;
          if (value === written.get(id)) return;
          if (value) {
            write({ type: written.has(id) ? 'update' : 'insert', value });
            written.set(id, value);
          } else {
            write({ type: 'delete', key: id });
            written.delete(id);
          }
        }

        function update(): void {
          const changed = changes();
          const ids = changed
            ? [...changed]
            : (client.query(replica).rows as Row[]).map(({ id }) => id);
          const startsAgain = !changed && written.size + collection.size > 0;
          if (startsAgain || ids.length > 0) {
            begin();
            if (startsAgain) {
              // Unlike deletes, this takes effect even while a transaction of the app is saving.
              truncate();
              written.clear();
            }
            for (const id of ids) copy(id);
            commit();
          }
          if (collection.status === 'loading' && client.status().state !== 'opening') markReady();
        }

        update();
        return client.subscribe(update);
      },
    },
  };
}
