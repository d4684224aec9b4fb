import { type Actor, can, requirePermission } from 'pawl/server';
import { legalEntities } from '../kinds.js';
import type { Owned } from '../rules/legal-entity.js';
import type { Shape } from '../rules/shapes.js';

/** The legal entity whose limit binds the actor. One who may exceed it is spared the lookup. */
export const limitingEntity = (actor: Actor, card: Owned | undefined) =>
  card && !can(actor, 'cards:exceed-limit') ? legalEntities.read(card.legalEntityId) : undefined;

/** It is the new balance that counts, so that many small top-ups or refunds add up to no more. */
export function checkCardLimit(
  actor: Actor,
  entity: Shape<'LegalEntity'> | undefined,
  { balance }: Pick<Shape<'Card'>, 'balance'>,
): void {
  if (!entity || balance <= entity.cardLimit) return;
  const action = `A balance above the card limit of ${entity.cardLimit} minor units`;
  requirePermission(actor, 'cards:exceed-limit', action);
}
