import { blocked } from '../problems.js';
import type { Entry, OutboxEvent } from './events.js';
import type { Outbox } from './outbox.js';

/** Every id that a write cannot do without: those of earlier writes, and those of records. */
export function dependenciesOf({ mutation, newId, droppable }: Entry): string[] {
  const { after, dependsOn, params, body } = mutation;
  const text = (
    JSON.stringify([after, dependsOn, params]) +
    JSON.stringify(body, (key, value) => (droppable?.includes(key) ? null : value))
  ).toLowerCase();
  return (text.match(/[\da-f]{8}-[\da-f-]{27}/g) ?? []).filter((id) => id !== newId);
}

/**
 * Plans to cancel a write, and to refuse as `blocked` the writes that depend on it. Those come later
 * in the queue, so they are unsent too. Returns undefined if the write was sent or is not pending,
 * or if one that moves money depends on it: the server would never hear of that money.
 */
export function planCancel({ pending }: Outbox, id: string) {
  const cancelled = pending.get(id);
  if (!cancelled || cancelled.sent) return undefined;
  const events: OutboxEvent[] = [];
  const goneIds = new Set<string | undefined>();
  for (const entry of pending.values()) {
    const isBlocked = goneIds.size > 0 && dependenciesOf(entry).some((id) => goneIds.has(id));
    if (entry !== cancelled && !isBlocked) continue;
    if (isBlocked && entry.money) return undefined;
    goneIds.add(entry.mutation.id).add(entry.newId);
    events.push({
      type: 'withdrawn',
      id: entry.mutation.id,
      problem: isBlocked ? blocked() : undefined,
    });
  }
  return { events };
}
