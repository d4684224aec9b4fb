import { createCollection, createLiveQueryCollection } from '@tanstack/db';
import { contract } from 'pawl/contract';
import { createOfflineClient, memoryStorage } from 'pawl/offline';
import { replicaCollectionOptions } from 'pawl/tanstack';
import { expectTypeOf, test } from 'vitest';

const storage = memoryStorage();
const pawl = createOfflineClient({ baseUrl: '', contract, storage, replicas: ['items'] });

test("a collection has the type of its replica's rows", () => {
  const items = createCollection(replicaCollectionOptions(pawl, 'items'));
  const points = createLiveQueryCollection((q) =>
    q.from({ item: items }).select(({ item }) => ({ points: item.points })),
  );
  expectTypeOf(points.toArray[0]?.points).toEqualTypeOf<number | undefined>();
  // @ts-expect-error The client does not hold it.
  replicaCollectionOptions(pawl, 'lists');
});
