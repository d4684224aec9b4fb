import { eq, or } from 'drizzle-orm';
import { type Actor, defineKind, type RecordOfKind, refusal } from 'pawl/server';
import { totalsOf } from './rules/stage.js';
import { membersTable, stagesTable, tripsTable } from './tables.js';

export const trips = defineKind({
  name: 'trips',
  table: tripsTable,
  permission: 'trips:use',
  children: {
    stages: { table: stagesTable, parent: 'tripId' },
    members: { table: membersTable, parent: 'tripId' },
  },
  visibleTo: ({ userId, isMember }) =>
    or(
      eq(tripsTable.ownerId, userId),
      isMember(membersTable.id, { on: [membersTable.tripId, tripsTable.id] }),
    ),
  references: {
    ownerId: { to: 'users', onDelete: 'cascade' },
    'members.id': { to: 'users', onDelete: 'cascade' },
  },
  mayWrite: ({ userId }, { members }) =>
    !members.some(({ id, role }) => id === userId && role === 'viewer'),
  untrailed: ['tapeEnd', 'weatherDueOn', 'stages.path', 'stages.weather'],
  // The contract's schema leaves out the rest, such as each stage's path.
  present(trip) {
    const { distance, elevation } = totalsOf(trip.stages);
    const members = trip.members.map(({ id, role }) => ({ userId: id, role }));
    return { distance, elevation, ...trip, members };
  },
});

export type Trip = RecordOfKind<typeof trips>;

export function checkOwner({ userId }: Actor, trip: Trip): void {
  if (userId !== trip.ownerId) throw refusal('forbidden', "Only the trip's owner may do this.");
}
