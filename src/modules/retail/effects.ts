import type { EffectInput, Effects, LocalRecords } from 'pawl/offline';
import type { Api } from '../../generated/contract.js';
import { bookSale, checkCardLimit, issue, redeem, takeBack, topUp } from './rules/index.js';

type Local = LocalRecords<Api['replicas']>;

const occasionOf = ({ now, offline }: { now: string; offline: boolean }) => ({
  madeAt: now,
  offline,
});

function book(local: Local, entryId: string, { card, entry }: ReturnType<typeof issue>): void {
  local.put('cards', card);
  local.put('cardEntries', { id: entryId, ...entry });
}

/** Books what raises a balance. */
function credit(
  { newId, can }: Pick<EffectInput<unknown>, 'newId' | 'can'>,
  local: Local,
  posted: ReturnType<typeof issue>,
): void {
  if (!can('cards:exceed-limit'))
    checkCardLimit(local.get('legalEntities', posted.card.legalEntityId), posted.card);
  book(local, newId, posted);
}

export const retailEffects: Effects<Api> = {
  createSale({ newId, body, now }, local) {
    const sale = bookSale(body, now);
    local.put('sales', { id: newId, ...sale, lines: [...sale.lines] });
  },

  createReturn(input, local) {
    const { params, body, newId } = input;
    const sold = local.get('sales', params.saleId);
    if (!sold) return;
    const card = body.cardId ? local.get('cards', body.cardId) : undefined;
    const { sale, refund, credited } = takeBack({ sale: sold, card }, body, occasionOf(input));
    local.put('sales', sale);
    local.put('returns', { id: newId, ...refund });
    if (credited) credit(input, local, credited);
  },

  createCard(input, local) {
    credit(input, local, issue(input.newId, input.body, occasionOf(input)));
  },

  redeemCard(input, local) {
    const card = local.get('cards', input.params.cardId);
    if (card) book(local, input.newId, redeem(card, input.body, occasionOf(input)));
  },

  topUpCard(input, local) {
    const card = local.get('cards', input.params.cardId);
    if (card) credit(input, local, topUp(card, input.body, occasionOf(input)));
  },
};
