import { missingPermission, normalCode, violation } from 'pawl/protocol';
import { mostMoney } from './money.js';
import type { Shape } from './shapes.js';

type Card = Shape<'Card'>;
type Entry = Omit<Shape<'CardEntry'>, 'id'>;

/** When a write was made, and whether a till had already said yes to it. */
export interface Occasion {
  readonly madeAt: string;
  readonly offline?: boolean;
}

/** A card with a balance never leaves a replica's window, and is the last to go from a full replica. */
const inUseUntil = (balance: number, madeAt: string) =>
  balance > 0 ? '9999-12-31T00:00:00.000Z' : madeAt;

export const defaultCardLimit = 50_000;

export { normalCode };

/**
 * For a caller who may not exceed the entity's limit. It is the new balance that counts, so that
 * many small top-ups or refunds add up to no more.
 */
export function checkCardLimit(
  entity: Pick<Shape<'LegalEntity'>, 'cardLimit'> | undefined,
  { balance }: Pick<Card, 'balance'>,
): void {
  if (!entity || balance <= entity.cardLimit) return;
  const action = `A balance above the card limit of ${entity.cardLimit} minor units`;
  throw missingPermission('cards:exceed-limit', action);
}

function post<C extends Card>(
  card: C,
  type: Entry['type'],
  { amount, branchId = null }: Shape<'NewCardEntry'>,
  { madeAt }: Occasion,
): { card: C; entry: Entry } {
  const owed = card.balance + (type === 'redemption' ? -amount : amount);
  if (owed > mostMoney) {
    throw violation('balance_limit', `A card holds at most ${mostMoney} minor units.`, '/amount');
  }
  const balance = Math.max(0, owed);
  const { id: cardId, legalEntityId } = card;
  return {
    card: { ...card, balance, inUseUntil: inUseUntil(balance, madeAt) },
    entry: {
      legalEntityId,
      cardId,
      branchId,
      type,
      amount,
      shortfall: balance - owed,
      balance,
      madeAt,
    },
  };
}

export function issue(id: string, body: Shape<'NewCard'>, occasion: Occasion) {
  const { legalEntityId, type, code, customerId = null, balance } = body;
  const empty = {
    id,
    legalEntityId,
    type,
    code: normalCode(code),
    customerId,
    balance: 0,
    inUseUntil: occasion.madeAt,
  };
  return post(empty, 'issue', { amount: balance }, occasion);
}

export const topUp = <C extends Card>(card: C, body: Shape<'NewCardEntry'>, occasion: Occasion) =>
  post(card, 'top_up', body, occasion);

/** Offline the goods have already left, so the card gives what it has and the rest is a shortfall. */
export function redeem<C extends Card>(card: C, body: Shape<'NewCardEntry'>, occasion: Occasion) {
  if (body.amount <= card.balance || occasion.offline)
    return post(card, 'redemption', body, occasion);
  const detail = `The card has ${card.balance}, which is less than ${body.amount}.`;
  throw violation('insufficient_balance', detail, '/amount');
}

export function credit<C extends Card>(card: C, refund: Shape<'NewCardEntry'>, occasion: Occasion) {
  if (card.type === 'store_credit') return post(card, 'refund', refund, occasion);
  throw violation(
    'not_store_credit',
    'A refund goes onto store credit, not onto a gift card.',
    '/cardId',
  );
}
