import {
  events,
  type Handlers,
  increment,
  list,
  mintId,
  read,
  timeBudget,
  write,
} from 'pawl/server';
import type { operations } from '../../../generated/schema.js';
import { mutateStages, newTrip } from '../edit-trip.js';
import { loadChunks } from '../geometry.js';
import { readGpx } from '../gpx/read-gpx.js';
import { repaceTrip } from '../jobs/repace.js';
import { checkOwner, trips } from '../kinds.js';
import { LineWriter, lineThrough } from '../rules/line.js';
import { repace } from '../rules/repace.js';
import { changesPacing, patchSettings } from '../rules/settings.js';
import type { Point } from '../rules/sphere.js';
import { routeOf } from '../rules/stage.js';

/** Measuring this many points takes a few milliseconds. */
const SHORT_ROUTE_POINTS = 10_000;
/** Reading the clock after every point would cost as much as measuring it. */
const POINTS_PER_STEP = 1000;

/** Lets other requests run while it measures a long route. */
async function measureLongRoute(points: readonly Point[]) {
  const writer = new LineWriter();
  const pause = timeBudget();
  for (const point of points) {
    writer.add(point);
    if (writer.pointCount % POINTS_PER_STEP === 0) await pause();
  }
  return writer.finish();
}

const hasSettings = (patch: object) => Object.keys(patch).some((name) => name !== 'title');

export const tripHandlers = {
  listTrips: list({ of: trips }),

  getTrip: read({ record: ({ params }) => trips.read(params.tripId) }),

  streamTripEvents: events({ record: ({ params }) => trips.read(params.tripId) }),

  createTrip: write({
    locks: ({ body }) => trips.create(body.id),
    // A short route is measured at once, so that its create can share a batch.
    prepareWhen: ({ body }) => body.route.length > SHORT_ROUTE_POINTS,
    prepare: ({ body }) => measureLongRoute(body.route),
    apply({ body, actor }, blank, unit) {
      const line = unit.prepared ?? lineThrough(body.route);
      const draft = { ownerId: actor.userId, title: body.title, line, settings: body };
      return newTrip(blank, draft, unit);
    },
  }),

  importTrip: write({
    locks: ({ query }) => trips.create(query.id),
    prepare: ({ body }) => readGpx(body),
    apply({ query, actor }, blank, unit) {
      const { name, line } = unit.prepared;
      const title = query.title ?? name ?? 'Imported trip';
      return newTrip(blank, { ownerId: actor.userId, title, line, settings: query }, unit);
    },
  }),

  updateTrip: write({
    locks: ({ params }) => trips.byId(params.tripId),
    queryWhen: ({ body }) => hasSettings(body),
    query: async ({ body }, trip, db) =>
      changesPacing(trip, patchSettings(trip, body))
        ? loadChunks(db, trip, routeOf(trip.stages))
        : undefined,
    apply({ body }, trip, unit) {
      const titled = { ...trip, title: body.title ?? trip.title };
      if (!hasSettings(body)) return increment(titled);
      const settings = patchSettings(trip, body);
      return mutateStages({ ...titled, ...settings }, unit, (stages, tape) =>
        changesPacing(trip, settings) ? repace(stages, { tape, settings, newId: mintId }) : stages,
      );
    },
  }),

  recomputeTrip: write({
    locks: ({ params }) => trips.byId(params.tripId),
    apply(_, trip, unit) {
      unit.enqueue(repaceTrip, { tripId: trip.id });
      return increment({ ...trip, isRecomputing: true });
    },
  }),

  deleteTrip: write({
    locks: ({ params }) => trips.byId(params.tripId),
    apply({ actor }, trip) {
      checkOwner(actor, trip);
      return null;
    },
  }),
} satisfies Handlers<operations>;
