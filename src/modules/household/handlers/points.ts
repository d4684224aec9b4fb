import { type Blank, can, type Handlers, list, type RecordOfKind, read, write } from 'pawl/server';
import type { operations } from '../../../generated/schema.js';
import { claims, items, pointBalances, pointEntries, rewards } from '../kinds.js';
import {
  balanceAfter,
  checkOwnCompletion,
  claimReward,
  complete,
  earnerOf,
  type PointChange,
  uncomplete,
} from '../rules/points.js';

type Balance = RecordOfKind<typeof pointBalances>;

interface Books {
  entry: Blank<RecordOfKind<typeof pointEntries>>;
  balance: { existing: Balance | undefined; blank: Blank<Balance> } | undefined;
}

/** A change goes into the ledger and the balance together. */
function book(change: PointChange | undefined, { entry, balance }: Books) {
  if (!change) return {};
  if (balance?.blank.id !== change.userId) throw new Error('The balance to book is not locked.');
  return {
    entry: { ...entry, ...change },
    balance: { ...balance.blank, ...balanceAfter(balance.existing, change) },
  };
}

const itemAndEntry = ({ params }: { params: { itemId: string } }) => ({
  item: items.byId(params.itemId),
  entry: pointEntries.create(),
});

export const pointHandlers = {
  completeItem: write({
    locks: itemAndEntry,
    thenLocks: ({ actor }, { item }) => ({
      balance: item.points ? pointBalances.upsert(earnerOf(item, actor.userId)) : undefined,
    }),
    apply({ actor }, records, { madeAt }) {
      const { item, change } = complete(records.item, { userId: actor.userId, at: madeAt });
      return { item, ...book(change, records) };
    },
  }),

  uncompleteItem: write({
    locks: itemAndEntry,
    thenLocks(_, { item }) {
      const { change } = uncomplete(item);
      return { balance: change && pointBalances.upsert(change.userId) };
    },
    apply({ actor }, records) {
      if (!can(actor, 'points:set')) checkOwnCompletion(records.item, actor.userId);
      const { item, change } = uncomplete(records.item);
      return { item, ...book(change, records) };
    },
  }),

  claimReward: write({
    locks: ({ body, actor }) => ({
      claim: claims.create(body.id),
      reward: rewards.read(body.rewardId),
      balance: pointBalances.upsert(actor.userId),
      entry: pointEntries.create(),
    }),
    apply({ body, actor }, records) {
      const { claim, change } = claimReward(records.reward, records.balance.existing, {
        id: records.claim.id,
        userId: actor.userId,
        maxCost: body.maxCost,
      });
      return { claim: { ...records.claim, ...claim }, ...book(change, records) };
    },
  }),

  listClaims: list({ of: claims, newestFirst: true }),

  getClaim: read({ record: ({ params }) => claims.read(params.claimId) }),

  listPointBalances: list({ of: pointBalances }),

  getPointBalance: read({ record: ({ params }) => pointBalances.read(params.userId) }),

  listPointEntries: list({ of: pointEntries, newestFirst: true }),

  getPointEntry: read({ record: ({ params }) => pointEntries.read(params.pointEntryId) }),
} satisfies Handlers<operations>;
