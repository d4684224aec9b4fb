import { missingPermission, violation } from 'pawl/protocol';

/** A row of the ledger. A balance is the sum of its user's rows. */
export interface PointChange {
  userId: string;
  points: number;
  reason: 'completed' | 'uncompleted' | 'claimed';
  sourceId: string;
  title: string;
}

interface Completable {
  id: string;
  title: string;
  points: number;
  assigneeId: string | null;
  completedAt: string | null;
  earnedBy: string | null;
  earnedPoints: number | null;
}

export interface Completion<T> {
  item: T;
  /** Left out when no points move. */
  change?: PointChange;
}

/** Whom completing an item pays, when `userId` is the one who does it. */
export const earnerOf = (item: Completable, userId: string) => item.assigneeId ?? userId;

export function complete<T extends Completable>(
  item: T,
  by: { userId: string; at: string },
): Completion<T> {
  if (item.completedAt) return { item };
  const { id: sourceId, title, points } = item;
  const userId = earnerOf(item, by.userId);
  return {
    item: { ...item, completedAt: by.at, earnedBy: userId, earnedPoints: points },
    ...(points > 0 && { change: { userId, points, reason: 'completed', sourceId, title } }),
  };
}

/** For a caller who may not set points. They could otherwise undo another's chore, and complete it as their own. */
export function checkOwnCompletion({ earnedBy, earnedPoints }: Completable, userId: string): void {
  if (earnedPoints && earnedBy && earnedBy !== userId)
    throw missingPermission('points:set', "Taking back another user's points");
}

/**
 * Takes back what was paid, from whom it was paid, whatever the item says by now. Spent points
 * become a debt: were the balance to stop at zero, completing again would pay them twice.
 */
export function uncomplete<T extends Completable>(item: T): Completion<T> {
  const { id: sourceId, title, earnedBy: userId, earnedPoints } = item;
  const open = { ...item, completedAt: null, earnedBy: null, earnedPoints: null };
  if (!userId || !earnedPoints) return { item: open };
  return {
    item: open,
    change: { userId, points: -earnedPoints, reason: 'uncompleted', sourceId, title },
  };
}

/** A user who has never earned a point has no balance record. */
type Balance = { points: number } | undefined;

export const balanceAfter = (balance: Balance, change: PointChange) => ({
  id: change.userId,
  points: (balance?.points ?? 0) + change.points,
});

export function claimReward(
  { id: rewardId, title, cost }: { id: string; title: string; cost: number },
  balance: Balance,
  { id, userId, maxCost = cost }: { id: string; userId: string; maxCost?: number },
) {
  if (cost > maxCost) {
    throw violation('cost_changed', `The reward now costs ${cost} points.`, '/maxCost');
  }
  const held = balance?.points ?? 0;
  if (cost > held) {
    const detail = `The reward costs ${cost} points, and you have ${held}.`;
    throw violation('insufficient_points', detail, '/rewardId');
  }
  const change: PointChange = { userId, points: -cost, reason: 'claimed', sourceId: id, title };
  return { claim: { id, rewardId, userId, title, cost }, change };
}
