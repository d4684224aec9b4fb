import { type Context, defineJob, type JobContext, runJob } from 'pawl/server';
import { loadChunks, storeChunks } from '../geometry.js';
import { type Trip, trips } from '../kinds.js';
import { planDetour, rideDetour, stageNearest } from '../rules/detour.js';
import { samePath } from '../rules/path.js';
import type { Point } from '../rules/sphere.js';
import { routeOf, withChanged } from '../rules/stage.js';
import { Tape } from '../rules/tape.js';
import { type ServiceOptions, ServiceRefusal } from '../services/ask-service.js';
import { findRoad } from '../services/router.js';

const ROUNDS = 5;
/** Each round may wait 10 s for the router, and then for the trip's lock. */
const TIMEOUT_MS = 120_000;

interface Reroute {
  tripId: string;
  stageId: string;
  waypoint: Point;
}

export const rerouteStage = defineJob<Reroute>('trips.reroute');

export const rerouteJob = (router: ServiceOptions | undefined) =>
  runJob(
    rerouteStage,
    async (request, context) => {
      for (let round = 0; round < ROUNDS; round++) {
        if (await reroute(request, router, context)) return;
      }
      throw new Error('The stage keeps changing while it is being rerouted.');
    },
    { timeoutMs: TIMEOUT_MS },
  );

/** When the stage is gone, its ride has passed to another: the one nearest the waypoint. */
async function plan(trip: Trip, { stageId, waypoint }: Reroute, { query }: Context) {
  const named = trip.stages.find(({ id }) => id === stageId);
  const chunks = await query((db) => loadChunks(db, trip, named?.path ?? routeOf(trip.stages)));
  const tape = new Tape(chunks, trip.tapeEnd);
  const stage = named ?? stageNearest(trip.stages, tape, waypoint);
  return { chunks, detour: stage && planDetour(stage, tape, waypoint) };
}

/** A refusal is final, so the detour then runs straight, as it does where there is no road. */
async function roadThrough(
  via: readonly Point[],
  router: ServiceOptions,
  { signal, log }: JobContext,
) {
  try {
    return await findRoad({ ...router, signal }, via);
  } catch (error) {
    if (!(error instanceof ServiceRefusal)) throw error;
    log.warn(`${error.message} The detour runs straight.`);
    return null;
  }
}

/** Answers false, having stored nothing, if the stage's path changed while the router was asked. */
async function reroute(request: Reroute, router: ServiceOptions | undefined, context: JobContext) {
  const seen = await context.load(trips.find(request.tripId));
  if (!seen) return true;
  const { chunks, detour } = await plan(seen, request, context);
  if (!detour) return true;
  const road = (router && (await roadThrough(detour.via, router, context))) ?? undefined;
  let isCurrent = false;
  await context.write({
    name: 'rerouteStage',
    locks: trips.find(seen.id),
    apply(trip, unit) {
      const stage = trip?.stages.find(({ id }) => id === detour.stage.id);
      isCurrent = !!stage && samePath(stage.path, detour.stage.path);
      if (!trip || !stage || !isCurrent) return undefined;
      const tape = new Tape(chunks, trip.tapeEnd);
      const stages = withChanged(trip.stages, { ...stage, ...rideDetour(detour, tape, road) });
      storeChunks(unit, trip.id, tape.added);
      return { ...trip, stages, tapeEnd: tape.end };
    },
  });
  return isCurrent;
}
