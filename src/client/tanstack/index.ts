import type { CollectionConfig } from '@tanstack/db';
import type { ApiTypes, OfflineClient } from '../offline/index.js';

type RowOf<Api extends ApiTypes, Name extends keyof Api['replicas']> = Api['replicas'][Name] & {
  id: string;
};

/**
 * The options for TanStack DB's `createCollection`, for a collection that has a replica's rows with
 * the pending writes on top. It is empty while the client is locked. Write through the client: the
 * collection has no handlers for writes of its own.
 */
export function replicaCollectionOptions<
  Api extends ApiTypes,
  Name extends keyof Api['replicas'] & string,
>(client: OfflineClient<Api>, replica: Name): CollectionConfig<RowOf<Api, Name>, string> {
  type Row = RowOf<Api, Name>;
  return {
    getKey: ({ id }) => id,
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
          const ids = changed ?? (client.query(replica).rows as Row[]).map(({ id }) => id);
          const startsAgain = !changed && written.size > 0;
          if (startsAgain || [...ids].length > 0) {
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
