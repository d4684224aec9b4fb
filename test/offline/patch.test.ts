import * as fc from 'fast-check';
import { patchOf } from 'pawl/offline';
import { mergePatch } from 'pawl/protocol';
import { expect, test } from 'vitest';

test('a patch holds only what changed', () => {
  const before = {
    title: 'Milk',
    notes: 'n',
    tags: ['a'],
    at: { lat: 1, lon: 2, ele: 3 },
    points: 1,
  };
  const after = { title: 'Milk', notes: undefined, tags: ['a'], at: { lat: 1, lon: 5 } };
  expect(patchOf(before, after)).toEqual({ notes: null, at: { lon: 5, ele: null } });
  expect(patchOf(before, structuredClone(before))).toEqual({});
});

test('merging a patch gives the record that it was made from', async () => {
  const leaf = fc.oneof(fc.nat(2), fc.constantFrom('', 'a'), fc.array(fc.nat(1), { maxLength: 2 }));
  const objectOf = (value) =>
    fc.dictionary(fc.constantFrom('x', 'y'), value, { noNullPrototype: true });
  const field = fc.oneof(fc.constant(null), leaf, objectOf(fc.oneof(leaf, objectOf(leaf))));
  const record = fc.record({ a: field, b: field }, { noNullPrototype: true });
  await fc.assert(
    fc.property(record, record, (before, after) => {
      expect(mergePatch(before, patchOf(before, after))).toEqual(after);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
