import { createClient } from 'pawl/client';
import { type Handlers, list } from 'pawl/server';
import { expectTypeOf, test } from 'vitest';
import type { operations, paths } from '../../src/generated/schema.js';
import { items } from '../../src/modules/household/kinds.js';

const client = createClient<paths>({ baseUrl: '', token: '' });

test('a client gives a filter one value or several, and sorts by declared fields', async () => {
  const query = { listId: 'a', points: [1, 2], 'deadline.null': false, total: true };
  const { data } = await client.GET('/items', {
    params: { query: { ...query, sort: '-deadline,title' } },
  });
  expectTypeOf(data?.total).toEqualTypeOf<number | undefined>();
  // @ts-expect-error Items are not sorted by their notes.
  client.GET('/items', { params: { query: { sort: 'notes' } } });
  // @ts-expect-error Points are numbers.
  client.GET('/items', { params: { query: { 'points.gt': 'many' } } });
});

test('a handler gets the values of a filter as an array', () => {
  ({
    listItems: list({
      of: items,
      where({ query }) {
        expectTypeOf(query.points).toEqualTypeOf<number[] | undefined>();
        return undefined;
      },
    }),
  }) satisfies Handlers<operations>;
});
