import { type Context, users } from 'pawl/server';
import { newTrip } from './edit-trip.js';
import { trips } from './kinds.js';
import { lineThrough } from './rules/line.js';

const sampleId = (number: number) =>
  `01900000-0000-7000-8000-00000000b${`${number}`.padStart(3, '0')}`;

/** Towns along the Loire, from Orléans to Saumur: latitude, longitude and elevation. */
const TOWNS = [
  [47.9, 1.904, 100],
  [47.778, 1.632, 105],
  [47.616, 1.517, 85],
  [47.586, 1.335, 73],
  [47.48, 1.188, 104],
  [47.413, 0.984, 60],
  [47.394, 0.685, 50],
  [47.34, 0.512, 94],
  [47.25, 0.292, 40],
  [47.212, 0.072, 70],
  [47.26, -0.077, 30],
] as const;

/** The trip (…b001), its three stages (…b002 to …b004), and a user to share it with (…b100). */
export async function sampleTrip({ actor, write }: Context): Promise<void> {
  await write({
    name: 'sampleTrip',
    locks: { trip: trips.createOnce(sampleId(1)), user: users.createOnce(sampleId(100)) },
    apply({ trip, user }, unit) {
      let number = 1;
      const draft = {
        ownerId: actor.userId,
        title: 'The Loire by bike',
        line: lineThrough(TOWNS.map(([lat, lon, ele]) => ({ lat, lon, ele }))),
        settings: {},
        newId: () => sampleId(++number),
      };
      // An email is unique across tenants. Without a password nobody can sign in as this user.
      const email = `companion-${actor.tenantId}@example.com`;
      const companion = {
        email,
        name: 'Sample companion',
        passwordHash: null,
        roleIssuedAt: null,
        disabled: false,
        erasedAt: null,
      };
      return {
        trip: trip && newTrip(trip, draft, unit),
        user: user && { ...user, ...companion, role: 'member' as const },
      };
    },
  });
}
