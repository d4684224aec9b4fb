import { type Api, contract } from 'pawl/contract';
import { householdEffects } from 'pawl/effects/household';
import { createOfflineClient, type Effects, memoryStorage, patchOf } from 'pawl/offline';
import { useAllowance, useMutation, useQuery, useRecord, useRefusals, useStatus } from 'pawl/react';
import { expectTypeOf, test } from 'vitest';

const options = { baseUrl: '', contract, storage: memoryStorage() };
const pawl = createOfflineClient({ ...options, effects: householdEffects });
const header = { 'If-Match': '"1"' };
const [trip, item] = [{ tripId: '' }, { itemId: '' }];

test('only a queueable operation can be queued, and only another one goes directly', () => {
  pawl.online.POST('/trips/{tripId}/recompute', { params: { path: trip, header } });
  // @ts-expect-error It is online-only.
  pawl.POST('/trips/{tripId}/recompute', { params: { path: trip, header } });
  // @ts-expect-error Its PATCH can be queued, but not its DELETE.
  pawl.DELETE('/trips/{tripId}', { params: { path: trip } });
  // @ts-expect-error It would bypass the queue.
  pawl.online.POST('/lists', { body: { name: '' } });
});

test('If-Match is required exactly on a guarded operation', () => {
  pawl.PATCH('/trips/{tripId}', { params: { path: trip, header }, body: {} });
  // @ts-expect-error It is missing.
  pawl.PATCH('/trips/{tripId}', { params: { path: trip }, body: {} });
  pawl.PATCH('/items/{itemId}', { params: { path: item }, body: patchOf({}, { title: '' }) });
  // @ts-expect-error It is surplus.
  pawl.PATCH('/items/{itemId}', { params: { path: item, header }, body: {} });
});

test('results narrow, and reads have the types of their rows', async () => {
  const written = await pawl.POST('/lists', { body: { name: '' } });
  if (!written.error) expectTypeOf(written.id).toEqualTypeOf<string>();
  const { data, tag } = pawl.get('trips', '');
  if (data) expectTypeOf(tag).toEqualTypeOf<string>();
  expectTypeOf(pawl.query('items', { sort: 'title' }).rows[0]?.points).toEqualTypeOf<
    number | undefined
  >();
  const read = await pawl.GET('/items/{itemId}', { params: { path: item } });
  expectTypeOf(read.data?.title).toEqualTypeOf<string | undefined>();
  // @ts-expect-error An item has no such field.
  pawl.query('items', { where: { name: '' } });
  // @ts-expect-error There is no such replica.
  createOfflineClient({ ...options, replicas: ['itmes'] });
});

test("a query takes its list's filters, sorts and search, with their types", () => {
  pawl.query('items', { listId: [''], 'points.gte': 1, q: '', sort: '-deadline,title', limit: 5 });
  pawl.watch('items', { 'completedAt.null': true, sort: (a, b) => a.points - b.points }, () => {});
  // @ts-expect-error Points are a number.
  pawl.query('items', { 'points.gte': '1' });
  // @ts-expect-error The list does not filter by it.
  pawl.query('items', { 'title.gte': 'a' });
  // @ts-expect-error The list does not sort by it.
  pawl.query('items', { sort: '-notes' });
  // @ts-expect-error A query has no pages.
  pawl.query('items', { cursor: '' });
  const some = createOfflineClient({ ...options, replicas: ['items'] });
  some.query('items', { 'points.gte': 1 });
});

test('only a replica that the client holds can be read', () => {
  const some = createOfflineClient({ ...options, effects: householdEffects, replicas: ['items'] });
  expectTypeOf(some.query('items').rows[0]?.title).toEqualTypeOf<string | undefined>();
  expectTypeOf(useQuery(some, 'items').rows[0]?.title).toEqualTypeOf<string | undefined>();
  useMutation(some, 'POST', '/lists').mutate({ body: { name: '' } });
  // @ts-expect-error It would be empty for ever.
  some.query('lists');
  // @ts-expect-error Likewise.
  useRecord(some, 'lists', '');
});

test('an effect has the input of its operation', () => {
  const effects: Effects<Api> = {
    assignItem: ({ body }) => expectTypeOf(body.assigneeId).toEqualTypeOf<string>(),
    // @ts-expect-error It is online-only.
    recomputeTrip: () => {},
  };
  expectTypeOf(effects).not.toBeAny();
});

test('a refused or pending write narrows on its operation', () => {
  for (const write of [...pawl.refused(), ...useRefusals(pawl)]) {
    pawl.resubmit(write.mutationId, { ifMatch: write.tag });
    expectTypeOf(write.dependents).toEqualTypeOf<string[]>();
    if (write.operationId !== 'updateTrip') continue;
    expectTypeOf(write.params.tripId).toEqualTypeOf<string>();
    expectTypeOf(write.body.title).toEqualTypeOf<string | undefined>();
    expectTypeOf(write.current?.title).toEqualTypeOf<string | undefined>();
    pawl.resubmit(write.mutationId, { body: { ...write.body, title: '' } });
    // @ts-expect-error It is the body of a list.
    pawl.resubmit(write.mutationId, { body: { name: '' } });
  }
  for (const write of pawl.pending())
    if (write.operationId === 'createList') expectTypeOf(write.body.name).toEqualTypeOf<string>();
  pawl.resubmit('', { body: { name: '' } });
  // @ts-expect-error It is the body of no operation.
  pawl.resubmit('', { body: { nonsense: 1 } });
});

test('only a capped operation has an allowance', () => {
  pawl.allowance('redeemCard');
  useAllowance(pawl, 'redeemCard');
  // @ts-expect-error It has no cap.
  pawl.allowance('createList');
  // @ts-expect-error It has no cap.
  useAllowance(pawl, 'createList');
});

test('the hooks keep these types', () => {
  expectTypeOf(useQuery(pawl, 'items').rows[0]?.title).toEqualTypeOf<string | undefined>();
  expectTypeOf(useRecord(pawl, 'trips', '').data?.version).toEqualTypeOf<number | undefined>();
  expectTypeOf(useStatus(pawl).pending + useRefusals(pawl).length).toBeNumber();
  const { mutate } = useMutation(pawl, 'PATCH', '/trips/{tripId}');
  mutate({ params: { path: trip, header }, body: { title: '' } });
  // @ts-expect-error If-Match is missing.
  mutate({ params: { path: trip }, body: { title: '' } });
  // @ts-expect-error It is online-only.
  useMutation(pawl, 'POST', '/trips');
});
