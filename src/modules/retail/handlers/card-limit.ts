import { type Actor, can } from 'pawl/server';
import { legalEntities } from '../kinds.js';
import type { Owned } from '../rules/legal-entity.js';

/** The legal entity whose limit binds the actor. One who may exceed it is spared the lookup. */
export const limitingEntity = (actor: Actor, card: Owned | undefined) =>
  card && !can(actor, 'cards:exceed-limit') ? legalEntities.read(card.legalEntityId) : undefined;
