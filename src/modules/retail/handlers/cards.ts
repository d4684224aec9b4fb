import { type Handlers, type Input, list, read, write } from 'pawl/server';
import type { operations } from '../../../generated/schema.js';
import { branches, cardEntries, cards, customers } from '../kinds.js';
import { checkCardLimit, issue, redeem, topUp } from '../rules/cards.js';
import { requireSameEntity } from '../rules/legal-entity.js';
import { limitingEntity } from './card-limit.js';

const entryLocks = ({ params, body }: Input<operations['redeemCard' | 'topUpCard']>) => ({
  entry: cardEntries.create(body.id),
  card: cards.byId(params.cardId),
  branch: body.branchId ? branches.read(body.branchId) : undefined,
});

export const cardHandlers = {
  listCards: list({ of: cards }),
  getCard: read({ record: ({ params }) => cards.read(params.cardId) }),
  listCardEntries: list({ of: cardEntries, newestFirst: true }),
  getCardEntry: read({ record: ({ params }) => cardEntries.read(params.cardEntryId) }),

  createCard: write({
    locks({ body, actor }) {
      const card = cards.create(body.id);
      const customer = body.customerId ? customers.read(body.customerId) : undefined;
      return {
        card,
        entry: cardEntries.create(card.id),
        customer,
        entity: limitingEntity(actor, body),
      };
    },
    apply({ body }, { card, entry, customer, entity }, unit) {
      requireSameEntity(body, customer, '/customerId');
      const issued = issue(card.id, body, unit);
      checkCardLimit(entity, issued.card);
      return { card: { ...card, ...issued.card }, entry: { ...entry, ...issued.entry } };
    },
  }),

  topUpCard: write({
    locks: entryLocks,
    thenLocks: ({ actor }, { card }) => ({ entity: limitingEntity(actor, card) }),
    apply({ body }, { card, entry, branch, entity }, unit) {
      requireSameEntity(card, branch, '/branchId');
      const posted = topUp(card, body, unit);
      checkCardLimit(entity, posted.card);
      return { card: posted.card, entry: { ...entry, ...posted.entry } };
    },
  }),

  redeemCard: write({
    locks: entryLocks,
    apply({ body }, { card, entry, branch }, unit) {
      requireSameEntity(card, branch, '/branchId');
      const posted = redeem(card, body, unit);
      const { legalEntityId, amount, shortfall } = posted.entry;
      if (shortfall > 0) {
        unit.review({
          type: 'card_shortfall',
          detail: `A till took ${amount} offline from a card that had ${card.balance} left.`,
          recordId: card.id,
          data: { legalEntityId, cardEntryId: entry.id, amount, shortfall },
        });
      }
      return { card: posted.card, entry: { ...entry, ...posted.entry } };
    },
  }),
} satisfies Handlers<operations>;
