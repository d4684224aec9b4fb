import { type Handlers, list, read, write } from 'pawl/server';
import type { operations } from '../../../generated/schema.js';
import { branches, cardEntries, cards, returns, sales } from '../kinds.js';
import { checkCardLimit } from '../rules/cards.js';
import { requireSameEntity } from '../rules/legal-entity.js';
import { takeBack } from '../rules/returns.js';
import { limitingEntity } from './card-limit.js';
import { withLineIds } from './lines.js';

export const returnHandlers = {
  listReturns: list({ of: returns, newestFirst: true }),
  getReturn: read({ record: ({ params }) => returns.read(params.returnId) }),

  createReturn: write({
    locks({ params, body }) {
      const taken = returns.create(body.id);
      return {
        taken,
        sale: sales.byId(params.saleId),
        branch: branches.read(body.branchId),
        card: body.cardId ? cards.byId(body.cardId) : undefined,
        entry: body.cardId ? cardEntries.create(taken.id) : undefined,
      };
    },
    thenLocks: ({ actor }, { card }) => ({ entity: limitingEntity(actor, card) }),
    apply({ body }, { taken, branch, entry, entity, ...records }, unit) {
      requireSameEntity(records.sale, branch, '/branchId');
      const { sale, refund, credited } = takeBack(records, body, unit);
      if (credited) checkCardLimit(entity, credited.card);
      if (refund.amount !== body.amount) {
        unit.review({
          type: 'refund_difference',
          detail: `A till refunded ${body.amount} offline. After other returns of the sale, ${refund.amount} was due and is booked.`,
          recordId: taken.id,
          data: { legalEntityId: sale.legalEntityId, paid: body.amount, booked: refund.amount },
        });
      }
      return {
        taken: { ...taken, ...refund, lines: withLineIds(refund.lines) },
        sale,
        card: credited?.card,
        entry: entry && credited && { ...entry, ...credited.entry },
      };
    },
  }),
} satisfies Handlers<operations>;
